//! Converts the assets that `cart.ron` names.

fn main() {
    axel8_assets::build();
}
