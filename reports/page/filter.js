// Hides the errors that do not pass all three filters.
{
  const [system, category, words, shown] = ["system", "category", "words", "shown"].map(id => document.getElementById(id));
  const rows = [...document.querySelectorAll("#errors tbody tr")];
  const filter = () => {
    const wanted = words.value.trim().toLowerCase();
    for (const row of rows) {
      row.hidden = (system.value !== "" && row.cells[0].textContent !== system.value) ||
        (category.value !== "" && !row.dataset.categories.split(" ").includes(category.value)) ||
        ![...row.cells].slice(2).some(cell => cell.textContent.toLowerCase().includes(wanted));
    }
    shown.value = `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
  };
  for (const control of [system, category, words]) control.addEventListener("input", filter);
  filter();
}
