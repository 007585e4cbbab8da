// The line between the program and its answer, which the pointer or the arrow keys move.

const KEYS: Record<string, number> = { ArrowLeft: -5, ArrowUp: -5, ArrowRight: 5, ArrowDown: 5 };

/** The splitter that an event is for, and how to measure along the axis that it moves on. */
function splitterOf({ target }: Event) {
  if (!(target instanceof HTMLElement) || !target.matches(".splitter")) return undefined;
  const whole = (target.parentElement as HTMLElement).getBoundingClientRect();
  const percent = ({ x, y }: { x: number; y: number }) =>
    target.offsetWidth > target.offsetHeight
      ? (100 * (y - whole.y)) / whole.height
      : (100 * (x - whole.x)) / whole.width;
  const move = (to: number) => {
    target.ariaValueNow = String(Math.round(Math.min(85, Math.max(15, to))));
    document.documentElement.style.setProperty("--split", `${target.ariaValueNow}%`);
  };
  return { line: target, percent, move };
}

addEventListener("pointerdown", (event) => {
  const splitter = splitterOf(event);
  if (!splitter) return;
  const { line, percent, move } = splitter;
  event.preventDefault();
  line.setPointerCapture(event.pointerId);
  line.onpointermove = (to) => line.hasPointerCapture(to.pointerId) && move(percent(to));
});

addEventListener("keydown", (event) => {
  const step = KEYS[event.key];
  const splitter = step ? splitterOf(event) : undefined;
  if (!step || !splitter) return;
  splitter.move(splitter.percent(splitter.line.getBoundingClientRect()) + step);
});
