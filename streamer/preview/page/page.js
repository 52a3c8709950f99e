const chosen = { type: null, field: null };
const search = document.getElementById("search");
const buttons = document.querySelectorAll("button[data-filter]");
const articles = [...document.querySelectorAll("article")].map((element) => ({
  element,
  findings: [...element.querySelectorAll("details")].map((finding) => finding.dataset),
  text: [...element.querySelectorAll("h3, p, .before, .after, summary")].map((part) => part.textContent).join(" ").toLowerCase(),
}));

function filter() {
  const active = Object.entries(chosen).filter(([, value]) => value !== null);
  const fits = (finding) => active.every(([name, value]) => finding[name] === value);
  for (const { element, findings, text } of articles) {
    element.hidden = !text.includes(search.value.toLowerCase()) || (active.length > 0 && !findings.some(fits));
  }
  for (const button of buttons) {
    button.setAttribute("aria-pressed", chosen[button.dataset.filter] === button.value);
  }
  document.getElementById("shown").value = `${articles.filter(({ element }) => !element.hidden).length} shown`;
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const name = button.dataset.filter;
    chosen[name] = chosen[name] === button.value ? null : button.value;
    filter();
  });
}
search.addEventListener("input", filter);
filter();
