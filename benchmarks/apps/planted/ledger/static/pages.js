// The routes. Each page returns its elements.
const ACCOUNTS = "Cash Savings Stock Rent Wages Fuel Phone Postage Repairs Interest Fees Gifts Training Software";
const settings = { style: "Plain", language: "English" };
const bank = { lines: ["Rent", "Mill & Co", "Phone bill"], matched: new Set(), batches: [[]], history: [] };

function newInvoice() {
  const customer = [
    field("Customer", "customer"),
    field("VAT number", "vat", { pattern: "[A-Z]{2}[0-9]{9}", title: "Two capitals and nine digits" }),
  ];
  const line = [
    field("Description", "description"),
    field("Quantity", "quantity", { type: "number", min: 1, max: 1000 }),
    field("Unit price", "price", { type: "number", min: 0, max: 100000, step: 0.01 }),
  ];
  const terms = [
    select("Currency", "currency", ["EUR", "USD", "GBP"]),
    field("Discount in percent", "discount", { type: "number", min: 0, max: 50, required: false }),
    field("Due date", "due", { type: "date" }),
  ];
  ask("New invoice (1 of 3)", customer, "Next", (first) =>
    ask("New invoice (2 of 3)", line, "Next", (second) =>
      ask("New invoice (3 of 3)", terms, "Issue", (third) => send("invoices", { ...first, ...second, ...third }))));
}

async function send(path, body) {
  dialog.close();
  const answer = await api(path, body);
  if (answer) await draw(answer.note);
}

function undoMatch() {
  const line = bank.history.pop();
  const entry = (FIXED ? bank.batches.flat() : bank.batches.at(-1)).findLast((entry) => entry.line === line);
  bank.matched.delete(entry.line);
  draw("Match undone.");
}

function match(line) {
  bank.matched.add(line);
  bank.history.push(line);
  bank.batches.at(-1).push({ line });
  draw("Matched.");
}

function instalments({ total, months }) {
  if (FIXED && months < 1) return say("Choose at least one month.");
  const plan = new Array(Math.min(months, 120)).fill(total / months);
  say(`${plan.length} payments of ${(plan[0] ?? 0).toFixed(2)}`);
}

function formatBalance(value) {
  const options = { style: "currency", currency: "EUR" };
  if (settings.style === "Accounting") Object.assign(options, { currencySign: "accounting", minimumFractionDigits: 2 });
  if (settings.round) Object.assign(options, { maximumFractionDigits: 0 }, FIXED && { minimumFractionDigits: 0 });
  return value.toLocaleString("en", options);
}

async function vatReturn(period) {
  const answer = await api(`vat/${period}`);
  if (!answer || (FIXED && !answer.lines)) return ["Nothing was filed."];
  return [table(answer.lines.map(({ rate, due }) => [`${rate}%`, due]))];
}

const PAGES = {
  async Invoices(number) {
    const invoices = (await api("invoices")) ?? [];
    const invoice = invoices[number];
    if (!invoice) {
      const rows = invoices.map(({ customer, open }, n) => [link(`INV-${101 + n}`, `Invoices/${n}`), customer, open]);
      return [button("New invoice", newInvoice), table(rows)];
    }
    const amount = () => [field("Amount", "amount", { type: "number", min: 0.01, step: 0.01, value: invoice.open })];
    const pay = () => ask("Payment", amount(), "Record", (body) => send(`invoices/${Number(number)}/payments`, body));
    return [
      h("p", {}, `${invoice.customer} owes ${invoice.open}`),
      button("Send a reminder", () => say("Reminder sent.")),
      button("Record a payment", pay),
    ];
  },
  Bank: () => [
    table(bank.lines.map((line) => [line, bank.matched.has(line) ? "Done" : button("Match", () => match(line))])),
    button("Undo", undoMatch, !bank.history.length),
    button("Close the period", () => draw("Period closed.", bank.batches.push([]))),
  ],
  Accounts(name = "Cash", page = 1) {
    const rows = Array.from({ length: 10 }, (_, n) => [link(`Entry ${page * 10 + n}`, `Entry/${page * 10 + n}`), n * 7]);
    return [table(rows), link("Older", `Accounts/${name}/${Number(page) + 1}`)];
  },
  Settings() {
    const fields = [
      select("Language", "language", ["English", "Dutch", "German"], settings.language),
      select("Number style", "style", ["Plain", "Compact", "Accounting"], settings.style),
      tick("Round to whole euros", "round", settings.round),
      tick("Weekly summary", "weekly", settings.weekly),
    ];
    return [form(fields, "Save", (values) => say("Saved.", Object.assign(settings, { round: "", weekly: "" }, values)))];
  },
  Reports(name, tax, period) {
    if (name === "Balance sheet") return [table([["Assets", formatBalance(8200.5)], ["Debts", formatBalance(-950)]])];
    return tax === "VAT" ? vatReturn(period) : [table([["Total", 1200]])];
  },
  Tools(name) {
    const fields = [field("Total", "total", { type: "number" }), field("Months", "months", { type: "number" })];
    return name === "Instalment plan" ? [form(fields, "Calculate", instalments)] : ["Nothing here yet."];
  },
};

async function draw(note = "") {
  const route = location.hash;
  const [name, ...rest] = (route.slice(2) || "Overview").replaceAll("%20", " ").split("/");
  const title = h("h1", {}, [name, ...rest].join(" › "));
  say(note);
  view.replaceChildren(title);
  const parts = (await PAGES[name]?.(...rest)) ?? ["Choose a section or a menu."];
  if (route === location.hash) view.replaceChildren(title, ...parts);
}

document.querySelector("nav").append(
  ...["Overview", "Invoices", "Bank", "Settings"].map((name) => link(name, name)),
  h("hr"),
  ...ACCOUNTS.split(" ").map((name) => link(name, `Accounts/${name}`)),
);
addEventListener("hashchange", () => draw());
setInterval(async () => (rate.textContent = `EUR/USD ${(await api("rate"))?.usd.toFixed(3) ?? ""}`), 2000);
draw();
