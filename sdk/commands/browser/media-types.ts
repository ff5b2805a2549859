const OFFICE = 'application/vnd.openxmlformats-officedocument';

const BY_EXTENSION = new Map(
  Object.entries({
    avif: 'image/avif',
    css: 'text/css',
    csv: 'text/csv',
    doc: 'application/msword',
    docx: `${OFFICE}.wordprocessingml.document`,
    gif: 'image/gif',
    gz: 'application/gzip',
    htm: 'text/html',
    html: 'text/html',
    jpeg: 'image/jpeg',
    jpg: 'image/jpeg',
    js: 'text/javascript',
    json: 'application/json',
    md: 'text/markdown',
    mov: 'video/quicktime',
    mp3: 'audio/mpeg',
    mp4: 'video/mp4',
    pdf: 'application/pdf',
    png: 'image/png',
    pptx: `${OFFICE}.presentationml.presentation`,
    svg: 'image/svg+xml',
    txt: 'text/plain',
    wav: 'audio/wav',
    webm: 'video/webm',
    webp: 'image/webp',
    xls: 'application/vnd.ms-excel',
    xlsx: `${OFFICE}.spreadsheetml.sheet`,
    xml: 'text/xml',
    zip: 'application/zip',
  }),
);

/** Empty for an unknown one, as in a browser. */
export const mediaTypeOf = (fileName: string): string =>
  BY_EXTENSION.get(/\.(\w+)$/.exec(fileName)?.[1]?.toLowerCase() ?? '') ?? '';
