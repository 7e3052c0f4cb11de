// The choices that are dragged. Each has sliders too, for a keyboard, a screen reader or a fine touch.

import { clamp, svg } from "../dom.js";
import { ahead, bearing, boundsOf, line, placed, RADIANS, signed } from "./geometry.js";

/** Putting a piece down in a zone. Its values are as the player sees the table: across, up and facing. */
class Placing {
  constructor(choice, sky) {
    const [left, near, right, far] = choice.free.zone, [x, y, heading] = sky.toScreen(choice.ghost);
    Object.assign(this, { choice, sky });
    this.zone = boundsOf([[left, near], [right, far]].map(corner => sky.toScreen(corner)));
    this.extent = sky.corners;
    this.sliders = [
      { label: "Across", min: this.zone[0][0], max: this.zone[1][0], step: 5, unit: " mm" },
      { label: "Up", min: -this.zone[1][1], max: -this.zone[0][1], step: 5, unit: " mm" },
      { label: "Facing", min: -180, max: 180, step: choice.free.turn, unit: "°" },
    ];
    this.values = [x, -y, signed(heading)];
  }

  /** The nearest pose to the values that has the whole base in the zone. */
  get pose() {
    const [across, up, heading] = this.values, [least, most] = this.zone;
    const spread = Math.abs(Math.sin(heading * RADIANS)) + Math.abs(Math.cos(heading * RADIANS));
    const reach = Math.ceil(this.sky.size / 2 * spread) + 1;
    return [...[across, -up].map((value, axis) => clamp(value, least[axis] + reach, most[axis] - reach)), heading];
  }

  get numbers() { return this.sky.toTable(this.pose).map(Math.round); }

  moveTo([x, y]) { this.values = [Math.round(x), Math.round(-y), this.values[2]]; }

  marks() {
    const [[x, y], [right, bottom]] = this.zone;
    return svg("rect.zone", { x, y, width: right - x, height: bottom - y });
  }
}

/** Swinging a template about a plane's nose. */
class Swinging {
  constructor(choice, sky) {
    const { pivot, heading, angle, least, most, reach } = choice.free;
    Object.assign(this, { choice, sky });
    this.pivot = sky.toScreen([...pivot, heading]);
    this.extent = [0, 90, 180, 270].map(way => ahead(this.pivot, way, reach));
    this.sliders = [{ label: "Angle", min: least, max: most, step: 1, unit: "°" }];
    this.values = [angle];
  }

  get pose() { return ahead(this.pivot, this.pivot[2] + this.values[0], this.choice.free.reach); }
  get numbers() { return this.values; }

  moveTo(point) {
    const { least, most } = this.choice.free;
    this.values = [clamp(Math.round(signed(bearing(this.pivot, point) - this.pivot[2])), least, most)];
  }

  marks() {
    const { length, width, reach, line: range } = this.choice.free, { pivot, pose } = this;
    const nose = ahead(pose, pose[2], this.sky.size / 2);
    return [
      svg("circle.dashed", { r: reach, transform: placed(pivot) }),
      svg("rect.zone.template", { x: -width / 2, y: -length, width, height: length, transform: placed([pivot[0], pivot[1], pose[2]]) }),
      svg("path.sight", { d: line([nose, ahead(nose, pose[2], range)]) }),
    ];
  }
}

export const dragFor = (choice, sky) => new (choice.free.kind === "place" ? Placing : Swinging)(choice, sky);
