// A rating over the last games.

import type { Curve as CurveView } from "../view";

export function Curves({ curves }: { curves: CurveView[] }) {
  return (
    <div class="curves">
      {curves.map((curve) => (
        <section key={curve.title} class="curve">
          <h2>
            <b>{curve.value}</b> {curve.title} <span>{curve.results}</span>
          </h2>
          <Plot curve={curve} />
          <p>
            <span>{curve.dates[0]}</span>{" "}
            <span>{curve.dates[1] !== curve.dates[0] && curve.dates[1]}</span>
          </p>
        </section>
      ))}
    </div>
  );
}

function Plot({ curve: { points, ticks, description } }: { curve: CurveView }) {
  const [low, high] = [ticks[0] ?? 0, ticks.at(-1) ?? 1];
  const height = (rating: number) => (100 * (rating - low)) / (high - low);
  // Before the first game, the one point is drawn as a level line.
  const shown = points.length > 1 ? points : [...points, ...points];
  const line = shown.map(
    (rating, game) => `${(100 * game) / (shown.length - 1)},${100 - height(rating)}`,
  );
  const now = points.at(-1) ?? low;
  return (
    <div role="img" aria-label={description}>
      {ticks.map((tick) => (
        <span key={tick} class="tick" style={{ bottom: `${height(tick)}%` }}>
          {tick}
        </span>
      ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points={`0,100 ${line.join(" ")} 100,100`} />
        <polyline points={line.join(" ")} />
      </svg>
      <i style={{ bottom: `${height(now)}%` }} />
    </div>
  );
}
