// Tabs within a page. Tabs that are links need no script.
const TAB = '.tabs > [role="tab"]';
const tabsBeside = (tab) => [...tab.parentElement.querySelectorAll(TAB)];

function select(chosen) {
  for (const tab of tabsBeside(chosen)) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}

document.addEventListener("click", ({ target }) => {
  const tab = target.closest(TAB);
  if (tab) select(tab);
});

document.addEventListener("keydown", ({ target, key }) => {
  const shift = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!shift || !target.matches(TAB)) return;
  const tabs = tabsBeside(target);
  select(tabs.at((tabs.indexOf(target) + shift) % tabs.length));
});
