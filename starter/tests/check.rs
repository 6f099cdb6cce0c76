#[test]
fn is_right() {
    outrun::check(&mine::Mine).unwrap();
}
