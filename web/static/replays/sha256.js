/** SHA-256 (FIPS 180-4). A page served over plain HTTP, as on a home network, has no `crypto.subtle`. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

const fraction = (/** @type {number} */ root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const turn = (/** @type {number} */ word, /** @type {number} */ bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const blocks = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  blocks.setBigUint64(padded.length - 8, BigInt(message.length * 8));
  const [hash, words] = [Uint32Array.from(START), new Uint32Array(64)];
  for (let offset = 0; offset < padded.length; offset += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let round = 0; round < 64; round++) {
      if (round < 16) words[round] = blocks.getUint32(offset + 4 * round);
      else {
        const [far, near] = [words[round - 15], words[round - 2]];
        words[round] = words[round - 16] + words[round - 7] + (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
      }
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[round] + words[round];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, index) => (hash[index] += word));
  }
  return Uint8Array.from({ length: 32 }, (_, index) => hash[index >> 2] >>> (24 - 8 * (index % 4)));
}
