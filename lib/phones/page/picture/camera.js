// Frames points of the ground in a picture of any size, and finds the point under a finger.

import { clamp } from "../dom.js";
import { boundsOf } from "./geometry.js";

const EDGE = 0.4;  // ems

export class Camera {
  em = 16;  // how much of the ground one covers
  isClose = false;  // whether much of the ground is out of the picture

  #picture;
  #world;
  #middle = [0, 0];
  #scale = 1;

  constructor(picture, world) {
    this.#picture = picture;
    this.#world = world;
  }

  /** Close in on these points, but show no more beyond the ground's edge than must be shown. */
  frame(points, ground) {
    const room = [this.#picture.clientWidth, this.#picture.clientHeight];
    if (!room[0] || !room[1]) return;
    const em = parseFloat(getComputedStyle(this.#picture).fontSize);
    const [near, far] = boundsOf([...ground.corners, ...points]);
    const [least, most] = points.length ? boundsOf(ground.surroundings(points)) : [near, far];
    const fitting = (from, to) => Math.min(...room.map((pixels, axis) =>
      Math.max(em, pixels - 2 * EDGE * em) / (to[axis] - from[axis])));
    const scale = Math.max(Math.min(fitting(least, most), em / ground.leastPerEm), fitting(near, far));
    this.#scale = scale;
    this.isClose = scale > 1.1 * fitting(near, far);
    this.em = em / scale;
    this.#middle = room.map((pixels, axis) => {
      const half = pixels / 2 / scale - EDGE * this.em;
      if (2 * half >= far[axis] - near[axis]) return (near[axis] + far[axis]) / 2;
      return clamp((least[axis] + most[axis]) / 2, near[axis] + half, far[axis] - half);
    });
    const [x, y] = this.#middle.map((middle, axis) => room[axis] / 2 - middle * scale);
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#world.style.setProperty("--dot", this.em / 16);
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#picture.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2]
      .map((offset, axis) => this.#middle[axis] + offset / this.#scale);
  }
}
