// Lists the sections that hold every word asked for, with matches in a heading first.
// A lesson comes before the reference, and a heading that says little else before a longer one.
const SHOWN = 60;
const query = new URLSearchParams(location.search).get("q") ?? "";
// "Erdos-Renyi" finds "Erdős–Rényi".
const fold = (/** @type {string} */ text) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[–_-]/g, " ");
const words = fold(query).split(/\s+/).filter(Boolean);
document.querySelector("[name=q]")?.setAttribute("value", query);

const found = SECTIONS.flatMap(([address, page, heading, text, group]) => {
  const [top, body] = [fold(heading), fold(text)];
  const scores = words.map(
    (word) => 20 * top.includes(word) + Math.min(body.split(word).length - 1, 10),
  );
  if (!words.length || scores.includes(0)) return [];
  const start = Math.max(body.indexOf(words[0]) - 60, 0);
  const excerpt = `${start ? "…" : ""}${text.slice(start, start + 200)}…`;
  const share = words.filter((word) => top.includes(word)).join("").length / top.length;
  const score = scores.reduce((a, b) => a + b) + 10 * share + (group === "Lessons" ? 10 : 0);
  return [{ address, page, heading, excerpt, score }];
}).sort((a, b) => b.score - a.score);

const count = words.length
  ? `Sections with “${query}”: ${found.length}${found.length > SHOWN ? `, of which these are the best ${SHOWN}` : ""}.`
  : "Type some words in the box above.";
document.getElementById("count")?.replaceChildren(count);
for (const { address, page, heading, excerpt } of found.slice(0, SHOWN)) {
  const [item, link, words] = ["li", "a", "p"].map((tag) => document.createElement(tag));
  link.setAttribute("href", address);
  link.textContent = page === heading ? page : `${page} › ${heading}`;
  words.textContent = excerpt;
  item.append(link, words);
  document.getElementById("found")?.append(item);
}
