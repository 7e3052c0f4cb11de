// The players, with their pieces and how each stands; and the odds of the shots on offer.

import { html, listed } from "../dom.js";
import { dice, gauge, icon, symbolOf } from "../symbols.js";

function standing(piece, state, unit) {
  if (state.escaped) return html("small", {}, "escaped");
  return state.flying === false ? html("small", {}, "out") : gauge(state.score ?? state.hp, piece.full, unit);
}

function fighterRow(piece, state, unit) {
  const { weapon, ability, attack, defence } = piece, shots = state.shots >= 0 ? ` ×${state.shots}` : "";
  const facts = [attack > 0 && `Atk ${attack}`, `Def ${defence}`, weapon && weapon.name + shots, ability?.name];
  return html(state.flying ? "li" : "li.gone", {}, icon(symbolOf(piece)),
    html("span", {}, html("b", {}, piece.name), " " + piece.kind), standing(piece, state, unit),
    html("small.facts", {}, facts.filter(Boolean).join(" · ")));
}

function activity(seat, match) {
  if (match.winners?.includes(seat)) return "★ winner";
  if (match.out?.includes(seat)) return "out";
  if (match.planning?.length) return match.planning.includes(seat) ? "planning" : "ready ✓";
  return match.asked.length === 1 && match.asked[0] === seat && "to answer";
}

export function roster({ scene, match, pieces, isPresent }) {
  return scene.players.map((player, seat) => {
    const mates = scene.players.filter(other => other !== player && other.side === player.side).map(mate => mate.name);
    const own = (scene.pieces ?? []).map((piece, index) => [piece, pieces[index], scene.unit]).filter(([piece]) => piece.owner === seat);
    const isSquad = own.some(([piece]) => piece.kind);
    const about = [player.role !== player.name && player.role, mates.length && "with " + listed(mates), isPresent && activity(seat, match)];
    return html("li", { style: `--own: ${player.colour}` },
      html("h3", {}, html("span.tag", {}, player.letter), player.name,
        html("small.caption", {}, about.filter(Boolean).join(" · ")), !isSquad && own.map(each => standing(...each))),
      player.goal && html("p.note", {}, "To win: " + player.goal),
      isSquad && html("ul.squad", {}, own.map(each => fighterRow(...each))),
      isPresent && !seat && match.hand?.length > 0 && html("p.note.hand", {}, "In hand", dice({ dice: match.hand })),
      isPresent && seat === match.mover && !match.over && html("p.note", {}, `Dice in reserve: ${match.reserve}`));
  });
}

export function oddsRow({ title, ways, facts }) {
  const tallest = Math.max(...ways), total = ways.reduce((sum, count) => sum + count);
  const told = ways.map((count, damage) => `${damage} damage: ${count} in ${total}`).join(", ");
  return html("li", {},
    html("span", {}, html("b", {}, facts.join(" · ")), html("small", {}, title)),
    html("span.bars", { role: "img", "aria-label": told }, ways.map(count => html("i", { style: `height: ${100 * count / tallest}%` }))));
}
