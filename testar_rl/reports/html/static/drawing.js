// The picture of the graph. It draws one line for all transitions between two states, and screenshots only in view.

const MOST_PICTURES = 200;
const MOST_FIT_ZOOM = 1.1;

/** A crowded graph gets lines without arrowheads, which are much cheaper. */
function drawingStyle(crowded) {
  const page = getComputedStyle(document.body);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const line = (name, width) => ({ "line-color": colour(name), "target-arrow-color": colour(name), width });
  const border = (name, width) => ({ "border-color": colour(name), "border-width": width });
  const rules = {
    node: {
      ...{ shape: "round-rectangle", width: 144, height: 90, "background-color": colour("link"), ...border("link", 2) },
      ...{ label: "data(label)", color: colour("ink"), "font-family": page.fontFamily, "font-size": 15 },
      ...{ "text-valign": "bottom", "text-margin-y": 10, "min-zoomed-font-size": 6, "background-fit": "cover" },
      ...{ "text-background-color": colour("page"), "text-background-opacity": 0.85 },
    },
    "node[picture]": { "background-image": "data(picture)", "background-color": colour("card") },
    "node.initial": border("good", 6),
    "node.faulty": border("bad", 6),
    "node.lit": { "outline-color": colour("accent"), "outline-width": 5, "outline-offset": 2 },
    edge: { "curve-style": crowded ? "haystack" : "straight", "target-arrow-shape": "triangle", "arrow-scale": 1.3, ...line("link", 2.5) },
    "edge.extra": { width: 1.5, "line-opacity": 0.6 },
    "edge.jump": { "line-style": "dashed" },
    "edge.lit, edge.route": { "curve-style": "straight" },
    "edge.lit": { ...line("accent", 4), "line-opacity": 1, "z-index": 1 },
    "edge.route": { ...line("bad", 5), "line-opacity": 1, "z-index": 2 },
    ".faded": { opacity: 0.25 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

class Drawing {
  constructor(container, { states, faults }, onSelect) {
    this.states = states;
    this.crowded = states.length > MOST_PICTURES;
    const faulty = new Set(faults.map(({ path }) => path.at(-1)));
    const nodes = states.map(({ label, position, initial }, index) => ({
      data: { id: String(index), label: label.length > 22 ? `${label.slice(0, 21)}…` : label },
      position: { ...position },
      classes: faulty.has(index) ? "faulty" : initial ? "initial" : "",
    }));
    const options = { layout: { name: "preset", fit: false }, minZoom: 0.01, maxZoom: 4, autounselectify: true };
    this.cy = cytoscape({ container, elements: nodes, style: drawingStyle(this.crowded), ...options });
    this.cy.on("tap", ({ target }) => onSelect(target.isNode?.() ? Number(target.id()) : null));
    let pause;
    this.cy.on("viewport", () => (clearTimeout(pause), (pause = setTimeout(() => this.showPictures(), 80))));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.cy.style(drawingStyle(this.crowded));
  }

  /** Each link is {source, target, classes}. Those that are drawn already stay. */
  show(links, { lit = [], near = [] }) {
    const { cy } = this;
    const wanted = new Map(links.map((link) => [`${link.source}>${link.target}`, link]));
    const clear = new Set([...lit, ...near]);
    cy.batch(() => {
      cy.edges((edge) => !wanted.has(edge.id())).remove();
      const missing = [...wanted].filter(([id]) => cy.getElementById(id).empty());
      for (const edge of cy.edges()) edge.classes(wanted.get(edge.id()).classes);
      cy.add(missing.map(([id, { source, target, classes }]) => ({ data: { id, source, target }, classes })));
      cy.nodes().forEach((node, index) => {
        node.toggleClass("lit", lit.includes(index)).toggleClass("faded", clear.size > 0 && !clear.has(index));
      });
    });
  }

  showPictures() {
    const { x1, y1, x2, y2 } = this.cy.extent();
    const inView = this.cy.nodes().filter((node) => {
      const { x, y } = node.position();
      return x > x1 - 80 && x < x2 + 80 && y > y1 - 50 && y < y2 + 50;
    });
    if (inView.length > MOST_PICTURES) return;
    for (const node of inView.not("[picture]")) {
      const { picture } = this.states[node.id()];
      if (picture) node.data("picture", picture);
    }
  }

  /** Brings some states into view, or all of them. */
  fit(indexes = []) {
    const all = this.cy.nodes();
    const nodes = indexes.length ? all.filter((_, index) => indexes.includes(index)) : all;
    this.cy.fit(nodes, 28);
    if (this.cy.zoom() > MOST_FIT_ZOOM) this.cy.zoom(MOST_FIT_ZOOM).center(nodes);
  }

  /** A crowded graph opens on its start, where screenshots can be made out. */
  open() {
    if (!this.crowded) return this.fit();
    this.cy.viewport({ zoom: 0.55, pan: { x: 70, y: this.cy.height() / 2 } });
  }

  zoom(factor) {
    const { cy } = this;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  }
}
