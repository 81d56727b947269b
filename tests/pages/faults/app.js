const cart = {};
const total = () => cart.order.total;
const price = () => cart.item.price;
function refuse(word) {
  throw new Error(`${word} is taken`);
}
