const fixed = "fixed" in document.body.dataset;
const money = (cents) => `€${(cents / 100).toFixed(2)}`;
const problem = document.querySelector("#problem");

async function setQuantity(row, quantity) {
  const body = new URLSearchParams({ quantity });
  const answer = await (await fetch(`/api/cart/${row.dataset.id}`, { method: "POST", body })).json();
  problem.textContent = answer.problem ?? "";
  return answer.problem ? null : answer;
}

function showTotals(cart) {
  document.querySelector("#total").textContent = money(cart.total);
  document.querySelector("#count").textContent = cart.lines.reduce((sum, line) => sum + line.quantity, 0);
}

function drop(row, cart) {
  row.remove();
  if (!cart.lines.length) location.reload();
}

for (const row of document.querySelectorAll("tr[data-id]")) {
  row.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const cart = await setQuantity(row, event.target.quantity.value);
    if (!cart) return;
    const line = cart.lines.find(({ id }) => id === Number(row.dataset.id));
    // Planted: below 1, the server drops the line.
    if (fixed && !line) drop(row, cart);
    else row.querySelector(".line-total").textContent = money(line.total);
    showTotals(cart);
  });

  row.querySelector(".remove").addEventListener("click", async () => {
    const cart = await setQuantity(row, 0);
    drop(row, cart);
    // Planted: the total goes stale. Nothing throws, so only an invariant in a protocol can find it.
    if (fixed) showTotals(cart);
  });
}
