// Nested menus. A list is a menu of routes under the path of its names; an object is a menu of menus.
const PERIODS = ["This quarter", "Last quarter", "This year", "Last year"];
const MENUS = {
  Reports: {
    "Balance sheet": null,
    Sales: ["By customer", "By product", "By month", "By region"],
    Costs: ["By supplier", "By category", "By project"],
    Tax: { Income: PERIODS, VAT: PERIODS, Wages: PERIODS },
  },
  Tools: ["Instalment plan", "Mileage", "Backups", "Templates"],
  Help: ["First steps", "Shortcuts", "Glossary", "What is new", "Licence", "About"],
};
const MENU_STYLE = `
  [role=menubar] { display: flex; } [role=none] { position: relative; }
  [role=menuitem] { padding: 6px 12px; cursor: default; white-space: nowrap; }
  [role=menu] { position: absolute; z-index: 1; background: white; color: black; box-shadow: 0 2px 6px #0006; }
  [role=menu] [role=menu] { left: 100%; top: 0; } [aria-expanded=true] { background: #9cb; }`;

customElements.define("menu-bar", class extends HTMLElement {
  connectedCallback() {
    this.attachShadow({ mode: "open" });
    this.draw([]);
    document.addEventListener("click", ({ target }) => target !== this && this.draw([]));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.draw([]));
  }

  draw(open) {
    this.shadowRoot.replaceChildren(h("style", {}, MENU_STYLE), this.menu(MENUS, [], open));
  }

  menu(entries, path, open) {
    const pairs = Array.isArray(entries) ? entries.map((name) => [name, null]) : Object.entries(entries);
    return h("div", { role: path.length ? "menu" : "menubar" }, pairs.map(([name, inner]) => {
      const here = [...path, name], expanded = open[path.length] === name;
      const onclick = () => {
        this.draw(inner ? (expanded ? path : here) : []);
        if (!inner) location.hash = `/${here.join("/")}`;
      };
      const popup = inner && { ariaHasPopup: "menu", ariaExpanded: expanded };
      const item = h("div", { role: "menuitem", tabIndex: -1, onclick, ...popup }, name);
      return h("div", { role: "none" }, item, expanded ? this.menu(inner, here, open) : []);
    }));
  }
});
