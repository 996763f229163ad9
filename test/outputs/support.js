import MarkdownIt from 'markdown-it';

const parser = new MarkdownIt({ html: true });

/** What a reader sees before unfolding anything. */
export function inSight(markdown) {
  let depth = 0;
  const pieces = parser
    .render(markdown)
    .replace(/<!--[\s\S]*?-->/g, '')
    .split(/(<\/?(?:details|summary)>)/);
  const steps = { '<details>': 1, '</details>': -1, '<summary>': -1, '</summary>': 1 };
  return pieces
    .map((piece) => {
      if (Object.hasOwn(steps, piece)) depth += steps[piece];
      return depth === 0 ? piece.replace(/<\/?(?:code|a|strong)\b[^>]*>/g, '').replace(/<[^>]*>/g, ' ') : ' ';
    })
    .join('');
}

export function wordsInSight(markdown) {
  return inSight(markdown)
    .split(/\s+/)
    .filter((word) => /[\p{L}\d]/u.test(word)).length;
}
