const [width, height, left, right, top, bottom] = [720, 420, 60, 690, 50, 365];
const styles = [
  { colour: "#0072b2", dashes: "2 4" },
  { colour: "#007a5a", dashes: "8 4" },
  { colour: "#b34700", dashes: "12 4 2 4" },
  { colour: "#222222", dashes: "none" },
];

/** Microseconds against stored points, the latter on a logarithmic axis, as SVG. */
export function plot(title, series) {
  const greatest = Math.max(...series.flatMap(({ points }) => points.map(([, cost]) => cost)));
  const step = 10 * Math.ceil(greatest / 80);
  const steps = Math.ceil(greatest / step);
  const x = (stored) => Math.round(left + ((right - left) * (Math.log2(stored) - 1)) / 8);
  const y = (cost) => Math.round(bottom - ((bottom - top) * cost) / (step * steps));
  const text = (atX, atY, anchor, words) =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}">${words}</text>`;
  const costs = Array.from({ length: steps + 1 }, (_, index) => index * step);
  const grid = costs.flatMap((cost) => [
    `<path d="M${left} ${y(cost)}H${right}" stroke="#ddd"/>`,
    text(left - 8, y(cost) + 4, "end", cost),
  ]);
  const ticks = [2, 4, 8, 16, 32, 64, 128, 256, 512].map((n) =>
    text(x(n), bottom + 18, "middle", n),
  );
  const lines = series.flatMap(({ name, points }, index) => {
    const { colour, dashes } = styles[index];
    const stroke = `fill="none" stroke="${colour}" stroke-width="2" stroke-dasharray="${dashes}"`;
    const places = points.map(([stored, cost]) => [x(stored), y(cost)]);
    const key = left + index * 160;
    return [
      `<polyline points="${places.join(" ")}" ${stroke}/>`,
      ...places.map(([atX, atY]) => `<circle cx="${atX}" cy="${atY}" r="3" fill="${colour}"/>`),
      `<path d="M${key} 36h36" ${stroke}/>`,
      text(key + 42, 40, "start", name),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" role="img">`,
    `<title>${title}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(left, 18, "start", title),
    text((left + right) / 2, height - 12, "middle", "Stored points"),
    ...grid,
    ...ticks,
    ...lines,
    "</svg>\n",
  ].join("\n");
}
