// Share works without this: the picture downloads, and the link can be selected.

function offerShare(panel) {
  const button = (name) => panel.querySelector(`[data-send=${name}]`);
  const box = panel.querySelector("textarea");
  const status = panel.querySelector("[role=status]");
  const download = panel.querySelector("[download]");
  const title = panel.dataset.title;

  function offer(name, shared) {
    button(name).hidden = false;
    button(name).onclick = () =>
      navigator.share(shared).catch((error) => {
        if (error.name === "AbortError") return;
        status.textContent = "That was not sent. Download the picture or copy the link.";
      });
  }

  // A phone shares only straight after a tap, so the picture must be here before it.
  async function fetchPicture() {
    const answer = await fetch(download.href);
    if (!answer.ok) return;
    const files = [new File([await answer.blob()], download.download, { type: "image/png" })];
    // With a title beside it, WhatsApp on an iPhone sends only the title.
    if (navigator.canShare({ files })) offer("picture", { files });
  }

  if (navigator.share) offer("link", { text: panel.dataset.words || title, url: box.value });
  panel.ontoggle = () => {
    if (panel.open && navigator.canShare) fetchPicture().catch(() => (button("picture").hidden = true));
  };
}

document.querySelectorAll(".share").forEach(offerShare);
if (location.hash === "#share") document.getElementById("share").open = true;
