const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'JSON Editor 0.7 to 2, on Bootstrap 3 to 5: edit a playlist',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('[data-schemapath="root.name"] input'), value: 'Road trip' },
    { do: 'select', ...same('[data-schemapath="root.mood"] select'), value: 'loud' },
    { do: 'click', ...same('[data-schemapath="root.shared"] input') },
    { do: 'click', ...same('.json-editor-btn-add:visible') },
    { do: 'fill', ...same('[data-schemapath="root.songs.2.title"] input'), value: 'Coda' },
    { do: 'fill', ...same('[data-schemapath="root.songs.2.minutes"] input'), value: '7' },
    { do: 'click', ...same('tbody tr:nth-child(3) .moveup') },
    { do: 'click', ...same('tbody tr:nth-child(1) .delete') },
    { do: 'click', ...same('[data-schemapath="root.songs"] .json-editor-btn-collapse') },
    { do: 'click', ...same('#store') },
  ],
  outcome: same(`document.querySelector('output').value === 'Road trip,loud,true,Coda,7,Bridge,4'`),
};
