// Lets the keyboard reach whatever is too wide for the page, and scroll it.
const overflowWatcher = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth + 1) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const box of document.querySelectorAll("main :is(pre, .wide, .formula, p:has(math))")) {
  overflowWatcher.observe(box);
}
