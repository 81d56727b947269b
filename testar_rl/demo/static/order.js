const fixed = "fixed" in document.body.dataset;
const tracking = document.querySelector("#tracking");

document.querySelector("#track").addEventListener("click", async () => {
  const answer = await fetch(`/api${location.pathname}/parcel`);
  if (!answer.ok) return location.reload();
  const { parcel } = await answer.json();
  // Planted: a cancelled order has no parcel.
  if (fixed && !parcel) tracking.textContent = "Nothing is on its way.";
  else tracking.textContent = `Your parcel is at ${parcel.depot}. Days to go: ${parcel.days}.`;
});
