#[test]
fn write() {
    std::fs::write("view/src/schema.ts", matchlock::Schema::of::<mechs::Mechs>().unwrap().typescript()).unwrap();
}
