// Arrow keys move among the piles and cards or, with nothing to pick, through the replay. Escape drops the pick.
{
  const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  function centre(element) {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  // The nearest button in that direction: along its own row, or in the next row that has one.
  function neighbour(from, [dx, dy]) {
    const [x, y] = centre(from);
    const candidates = [...document.querySelectorAll("#felt button, #confirm:enabled")].flatMap((button) => {
      const [otherX, otherY] = centre(button);
      const isInRow = Math.abs(otherY - y) < 10;
      const isAhead = dx ? isInRow && (otherX - x) * dx > 1 : !isInRow && (otherY - y) * dy > 0;
      return isAhead ? [{ button, distance: Math.abs(otherX - x) + 100 * Math.round(Math.abs(otherY - y) / 10) }] : [];
    });
    return candidates.sort((one, other) => one.distance - other.distance)[0]?.button;
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!byId("status") || target.matches("input, textarea, select") || event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = DIRECTIONS[key];
    if (key === "Escape") byId("drop")?.click();
    if (!direction) return;
    if (target.matches("#felt button, #confirm")) {
      event.preventDefault();
      neighbour(target, direction)?.focus();
    } else if (direction[0] && byId("pick") && !target.closest(".stepper")) {
      byId("pile-0").focus();
    } else if (direction[0]) {
      const goesBack = direction[0] < 0 === (document.dir !== "rtl");
      step(() => byId(goesBack ? "previous" : "next").href);
    }
  });
}
