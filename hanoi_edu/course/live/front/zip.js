// Writes a zip file. Python would need the network to start, and a download must work without it.

const UTF8_NAMES = 0x800;
const DEFLATED = 8;
const VERSION = 20;
const UTC_TIME = 0x5455; // an extra field, which holds in any time zone

const short = (number) => [number & 255, (number >>> 8) & 255];
const long = (number) => [...short(number), ...short(number >>> 16)];

// As in MS-DOS: local time, in steps of two seconds.
function dosTime(date) {
  const time = (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
  const day = (Math.max(date.getFullYear() - 1980, 0) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return [...short(time), ...short(day)];
}

// A gzip file is a header of 10 bytes, the deflated data, its checksum and its size.
async function deflated(content) {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzip = new Uint8Array(await new Response(stream).arrayBuffer());
  return { data: gzip.subarray(10, -8), checksum: gzip.subarray(-8, -4), size: gzip.subarray(-4) };
}

// Each member is { path, content, date }, with a text or bytes as its content.
export async function zip(members) {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const { path, content, date } of members) {
    const name = new TextEncoder().encode(path);
    const { data, checksum, size } = await deflated(content);
    const extra = [...short(UTC_TIME), ...short(5), 1, ...long(date / 1000)];
    const facts = [...[VERSION, UTF8_NAMES, DEFLATED].flatMap(short), ...dosTime(date), ...checksum];
    facts.push(...long(data.length), ...size, ...short(name.length), ...short(extra.length));
    const header = Uint8Array.from([...long(0x04034b50), ...facts, ...name, ...extra]);
    directory.push(...long(0x02014b50), ...short(VERSION), ...facts, ...Array(10).fill(0), ...long(offset), ...name, ...extra);
    parts.push(header, data);
    offset += header.length + data.length;
  }
  const counts = [0, 0, members.length, members.length].flatMap(short);
  const end = [...long(0x06054b50), ...counts, ...long(directory.length), ...long(offset), ...short(0)];
  return new Blob([...parts, Uint8Array.from([...directory, ...end])]);
}
