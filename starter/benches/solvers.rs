fn main() {
    outrun::bench::run(&[&mine::Mine]);
}
