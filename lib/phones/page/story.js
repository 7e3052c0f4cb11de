// What the history's steps add up to.

/** Return the pieces as they stood after these steps. */
export function piecesAfter(scene, steps) {
  const pieces = (scene.start ?? []).map(piece => ({ ...piece }));
  for (const change of steps.flatMap(step => step.changes ?? [])) Object.assign(pieces[change.piece], change);
  return pieces;
}

/** Return the moves, shots and collisions of these steps. A shot has both pieces as they then stood. */
export function tracesOf(scene, steps) {
  const pieces = piecesAfter(scene, []), moves = [], shots = [], bumps = [];
  for (const step of steps) {
    const { round, shot, bump } = step;
    if (shot) shots.push({ ...shot, round, step, from: { ...pieces[shot.piece] }, to: { ...pieces[shot.target] } });
    if (bump) bumps.push({ at: bump, round, step });
    for (const move of step.moves ?? []) moves.push({ ...move, round, step });
    for (const change of step.changes ?? []) Object.assign(pieces[change.piece], change);
  }
  return { moves, shots, bumps };
}

/** Return the calls that have dice, of the turn in progress or of the one that has just ended. */
export function latestRolls(steps) {
  const rollsOf = step => step.calls.filter(call => call.dice);
  const turn = steps.slice(Math.max(0, steps.findLastIndex(step => step.opens))).filter(step => rollsOf(step).length);
  return turn.filter(step => step.round === turn.at(-1).round).flatMap(rollsOf);
}
