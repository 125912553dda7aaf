# The release workflow fills in the two addresses and the sum, and attaches the result.
class Openwolf < Formula
  desc "Second brain for coding agents"
  homepage "@HOMEPAGE@"
  url "@URL@"
  sha256 "@SHA256@"

  depends_on "boost" => :build
  depends_on "cli11" => :build
  depends_on "cmake" => :build
  depends_on "fmt" => :build
  depends_on "ninja" => :build
  depends_on "node" => :build
  depends_on "pkgconf" => :build
  depends_on "snowball" => :build
  depends_on "tomlplusplus" => :build
  depends_on "libmd"
  depends_on "libuv"
  depends_on "minizip"
  depends_on "re2"
  depends_on "sqlite"
  depends_on "utf8proc"
  depends_on "xxhash"

  uses_from_macos "curl"
  uses_from_macos "zlib"

  def install
    system "cmake", "-S", ".", "-B", "build", "-G", "Ninja", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
  end

  test do
    (testpath/"shop/cart.js").write "function total() {}\n"
    cd "shop" do
      system bin/"openwolf", "init", "--agent", "claude"
      assert_match "cart.js", shell_output("#{bin}/openwolf find total")
    end
  end
end
