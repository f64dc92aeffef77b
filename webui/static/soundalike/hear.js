// Play a link's sound in place. Web Audio does it, as Safari's <audio> needs range requests.
let speaker, playing;

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a.hear");
  if (!link) return;
  event.preventDefault();
  speaker ??= new AudioContext();
  try {
    const response = await fetch(link.href);
    const buffer = await speaker.decodeAudioData(await response.arrayBuffer());
    playing?.stop();
    const sound = (playing = new AudioBufferSourceNode(speaker, { buffer }));
    sound.connect(speaker.destination);
    sound.onended = () => link.classList.remove("playing");
    link.classList.add("playing");
    sound.start();
  } catch {
    location.assign(link.href); // which shows the reason
  }
});
