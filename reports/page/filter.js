// Hides the errors that do not pass the filters. The choices are kept in the page's
// address, so that Back and Reload find them again.
{
  const form = document.getElementById("filters");
  const controls = [...form.querySelectorAll("select, input")];
  const rows = [...document.querySelectorAll("#errors tbody tr")];
  const allows = (wanted, value) => wanted === "" || wanted === value;

  const passes = (row, wanted) => {
    const hasLabels = pair => {
      const [gold, predicted] = pair.split("\t");
      return allows(wanted.gold, gold) && allows(wanted.predicted, predicted) &&
        (allows(wanted.label, gold) || allows(wanted.label, predicted));
    };
    return row.dataset.categories.split("\t").some(category => allows(wanted.category, category)) &&
      row.dataset.labels.split("\n").some(hasLabels) &&
      row.querySelector(".item").textContent.toLowerCase().includes(wanted.words.trim().toLowerCase());
  };

  const filter = () => {
    const wanted = Object.fromEntries(controls.map(control => [control.name, control.value]));
    let listed = 0, shown = 0;
    for (const row of rows) {
      const ofSystem = allows(wanted.system, row.cells[0].textContent);
      row.hidden = !ofSystem || !passes(row, wanted);
      listed += ofSystem;
      shown += !row.hidden;
    }
    const all = Number(form.elements.system.selectedOptions[0].dataset.all);
    form.elements.count.value = listed < all
      ? `${shown} shown, from a sample of ${listed} of the ${all} errors`
      : `${shown} of ${all} errors shown`;
  };

  const kept = new URLSearchParams(location.search);
  for (const control of controls) {
    control.value = kept.get(control.name) ?? "";
    if (control.selectedIndex < 0) control.value = ""; // the page has changed since
  }
  filter();

  form.addEventListener("submit", event => event.preventDefault());
  form.addEventListener("input", () => {
    filter();
    const chosen = controls.filter(control => control.value !== "").map(control => [control.name, control.value]);
    history.replaceState(null, "", "?" + new URLSearchParams(chosen) + location.hash);
  });
}
