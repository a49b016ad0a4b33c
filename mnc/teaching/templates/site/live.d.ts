/** The path of each recording, by name. Those that lacked their data are not there. */
declare const RECORDINGS: Record<string, string>;

interface Window {
  /** What a recording's script calls. */
  mncRecorded: (name: string, packet: string) => void;
}
