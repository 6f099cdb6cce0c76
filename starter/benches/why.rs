fn main() {
    outrun::bench::why(&[&mine::Mine]);
}
