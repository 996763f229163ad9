// A channel's address can have parameters, as `orders.{region}` does.

export const PARAMETER = /\{([^{}]*)\}/g;

/** Alike for addresses that differ only in what they call their parameters. */
export function shapeOf(address: string): string {
  return address.replace(PARAMETER, '{}');
}

/** To search by: it stands in every address of the same shape. */
export function longestLiteralIn(address: string): string {
  return shapeOf(address)
    .split('{}')
    .reduce((longest, part) => (part.length > longest.length ? part : longest));
}
