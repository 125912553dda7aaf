#include "adapters/common/transcript/packed.hpp"

#include "util/platform/files.hpp"
#include "util/platform/libraries.hpp"
#include "util/text/format.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <memory>

namespace wolf::transcript {
namespace {

constexpr size_t unpacking_step = 128U << 10U;
constexpr size_t largest_unpacked = 512U << 20U;

// The library is loaded at first need, since hooks must not pay for it.
template <class Function> Function* zstd(const char* name) {
  return reinterpret_cast<Function*>(
      platform::load_symbol(platform::system_library("zstd", 1), name));
}

// As ZSTD_inBuffer and ZSTD_outBuffer.
struct ZstdBuffer {
  char* bytes;
  size_t size;
  size_t position;
};

// Unpacks only as far as it is asked: a listing needs just the first line of each file.
class Unpacker {
public:
  explicit Unpacker(std::string path)
      : path_(std::move(path)), stamp_(platform::file_stamp(path_)),
        stream_(zstd<void*()>("ZSTD_createDStream")(), zstd<size_t(void*)>("ZSTD_freeDStream")) {}

  bool is_of(const std::string& path) const {
    return path == path_ && platform::file_stamp(path) == stamp_;
  }

  std::string part(uint64_t offset, size_t bytes) {
    while (text_.size() < offset + bytes && unpack_more()) {
    }
    return text_.substr(std::min<uint64_t>(offset, text_.size()), bytes);
  }

private:
  bool unpack_more() {
    std::string packed = platform::read_file_part(path_, consumed_, unpacking_step).value_or("");
    std::string plain(unpacking_step, '\0');
    ZstdBuffer in{packed.data(), packed.size(), 0};
    ZstdBuffer out{plain.data(), plain.size(), 0};
    const size_t code = zstd<size_t(void*, ZstdBuffer*, ZstdBuffer*)>("ZSTD_decompressStream")(
        stream_.get(), &out, &in);
    if (zstd<unsigned(size_t)>("ZSTD_isError")(code) != 0 || text_.size() > largest_unpacked) {
      throw Error(text::format("cannot unpack {}: it is damaged, or holds over {} MB", path_,
                               largest_unpacked >> 20U));
    }
    consumed_ += in.position;
    text_.append(plain, 0, out.position);
    return in.position + out.position > 0;
  }

  std::string path_;
  std::string stamp_;
  std::unique_ptr<void, size_t (*)(void*)> stream_;
  uint64_t consumed_ = 0;
  std::string text_;
};

} // namespace

std::string part_of(const std::string& path, uint64_t offset, size_t bytes) {
  if (!is_packed(path)) {
    return platform::read_file_part(path, offset, bytes).value_or("");
  }
  // A transcript is read in many calls, each of which would otherwise unpack it from its start.
  static std::unique_ptr<Unpacker> last;
  if (!last || !last->is_of(path)) {
    last = std::make_unique<Unpacker>(path);
  }
  return last->part(offset, bytes);
}

} // namespace wolf::transcript
