const questions = {
  title: 'Product feedback',
  pages: [
    {
      elements: [
        { type: 'text', name: 'name', title: 'Your name' },
        { type: 'text', name: 'company', title: 'Company' },
        {
          type: 'radiogroup',
          name: 'usage',
          title: 'How often do you use it?',
          choices: ['Daily', 'Weekly', 'Rarely'],
        },
        {
          type: 'checkbox',
          name: 'features',
          title: 'Which features do you use?',
          choices: ['Reports', 'Exports', 'Alerts'],
        },
      ],
    },
    {
      elements: [
        { type: 'rating', name: 'score', title: 'Overall score' },
        {
          type: 'matrix',
          name: 'quality',
          title: 'Rate each area',
          columns: ['Poor', 'Fair', 'Good'],
          rows: ['Speed', 'Support'],
        },
        { type: 'comment', name: 'wish', title: 'What should we add?' },
      ],
    },
  ],
};
