// Enlarges screenshots and copies commands.

const viewer = document.getElementById("viewer");
let gallery = [];
let shown = 0;

function view(position) {
  if (!gallery[position]) return;
  shown = position;
  viewer.querySelector(".stage").replaceChildren(gallery[shown].firstElementChild.cloneNode(true));
  viewer.querySelector("p").textContent = gallery[shown].querySelector("img").alt;
  for (const button of viewer.querySelectorAll("[data-move]")) button.hidden = gallery.length < 2;
}

async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code); // for Ctrl-C, where the page may not use the clipboard
  await navigator.clipboard?.writeText(code.textContent).then(
    () => (button.textContent = "Copied"),
    () => (button.textContent = "Press Ctrl-C"),
  );
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  const shot = target.closest("button.shot");
  if (shot) {
    gallery = [...(shot.closest(".gallery")?.querySelectorAll("button.shot") ?? [shot])];
    view(gallery.indexOf(shot));
    viewer.showModal();
  } else if (target === viewer) viewer.close();
  else if (target.dataset.move) view(shown + Number(target.dataset.move));
  else if (target.matches(".copy")) copy(target);
});

viewer.addEventListener("keydown", ({ key }) => view(shown + (key === "ArrowRight") - (key === "ArrowLeft")));
