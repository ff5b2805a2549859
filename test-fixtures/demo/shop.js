// The shop's state. It lives in localStorage, so the demo needs no server.
import { PRODUCTS } from './catalogue.js';
import { isBroken } from './demo-bar.js';

const KEY = 'kiln-and-kettle';
export const MAX_QUANTITY = 9;

const load = () => ({ email: undefined, cart: {}, orders: {}, ...JSON.parse(localStorage.getItem(KEY)) });
const save = (changes) => localStorage.setItem(KEY, JSON.stringify({ ...load(), ...changes }));

export const signedInAs = () => load().email;
export const signIn = (email) => save({ email, cart: {} });
export const signOut = () => localStorage.removeItem(KEY);

export function cartLines() {
  return Object.entries(load().cart).map(([id, quantity]) => {
    const product = PRODUCTS.find((candidate) => candidate.id === id);
    return { product, quantity, total: product.price * quantity };
  });
}

export const cartCount = () => cartLines().reduce((count, line) => count + line.quantity, 0);
export const cartTotal = () => cartLines().reduce((total, line) => total + line.total, 0);

export function setQuantity(product, quantity) {
  const { cart } = load();
  if (quantity > 0) cart[product.id] = quantity;
  else delete cart[product.id];
  save({ cart });
}

/** False when the cart already holds as many as one order may. */
export function addToCart(product) {
  const quantity = (load().cart[product.id] ?? 0) + 1;
  if (quantity > MAX_QUANTITY) return false;
  setQuantity(product, quantity);
  return true;
}

/** Turns the cart into an order, and returns the order's number. */
export function placeOrder(details) {
  const id = String(100_000 + Math.floor(Math.random() * 900_000));
  // The demo's planted fault: nothing throws, and the parcel goes to the wrong place.
  const order = { ...details, ...(isBroken && { city: 'Springfield' }), lines: cartLines() };
  save({ cart: {}, orders: { ...load().orders, [id]: order } });
  return id;
}

export const findOrder = (id) => new Map(Object.entries(load().orders)).get(id);
