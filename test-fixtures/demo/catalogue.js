export const PRODUCTS = [
  { id: 'mug', name: 'Stoneware Mug', note: 'Dipped by hand, 350 ml', price: 18, tint: '#f4dcc8' },
  { id: 'kettle', name: 'Gooseneck Kettle', note: 'Matte steel, oak handle', price: 64, tint: '#dfe5e1' },
  { id: 'teapot', name: 'Harbour Teapot', note: 'Pours four generous cups', price: 42, tint: '#d9e6ef' },
  { id: 'vase', name: 'Meadow Vase', note: 'For three good stems', price: 29, tint: '#f5e0df' },
  { id: 'lamp', name: 'Dome Lamp', note: 'Warm light, brass pull', price: 89, tint: '#f6e7c1' },
  { id: 'planter', name: 'Zigzag Planter', note: 'Drains into its own saucer', price: 24, tint: '#dde9d3' },
  { id: 'bowls', name: 'Nesting Bowls', note: 'A set of three sizes', price: 36, tint: '#d5e8e4' },
  { id: 'candle', name: 'Fig Candle', note: 'Beeswax, burns 40 hours', price: 22, tint: '#e6deef' },
];

export const DELIVERIES = [
  { id: 'standard', name: 'Standard', note: '3 to 5 days, free', price: 0 },
  { id: 'express', name: 'Express', note: 'Tomorrow, $9.00', price: 9 },
];

export const COUNTRIES = ['Canada', 'Germany', 'Japan', 'United Kingdom', 'United States'];

export const money = (amount) => `$${amount.toFixed(2)}`;
