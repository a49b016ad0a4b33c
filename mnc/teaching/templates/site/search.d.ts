/** The index, which the page loads first. */
declare const SECTIONS: [
  address: string,
  page: string,
  heading: string,
  text: string,
  group: string,
][];
