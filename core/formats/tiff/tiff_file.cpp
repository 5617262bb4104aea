#include "core/formats/tiff/tiff_file.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/page_request.h"

#include <algorithm>

namespace swarmseg {
namespace {

/// libtiff would print its complaints, even about tags that it merely does not know.
auto silentOptions()
{
    std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                         TIFFOpenOptionsFree);
    const auto ignore = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignore, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
    return options;
}

QIODevice& deviceOf(thandle_t handle)
{
    return *static_cast<QIODevice*>(handle);
}

} // namespace

TiffFile::TiffFile(const OpenFile& file, int directory)
{
    // "m": a mapped file would count as memory in use.
    tiff_.reset(TIFFOpenExt(file.alias().c_str(), "rm", silentOptions().get()));
    if (!tiff_ || (directory > 0 && TIFFSetDirectory(get(), directory) == 0)) {
        refuseAsDamaged();
    }
}

TiffFile::TiffFile(QIODevice& device)
{
    const auto seek = [](thandle_t handle, toff_t offset, int whence) {
        QIODevice& file = deviceOf(handle);
        const qint64 hereOrEnd = whence == SEEK_CUR ? file.pos() : file.size();
        const qint64 origin = whence == SEEK_SET ? 0 : hereOrEnd;
        file.seek(origin + static_cast<qint64>(offset));
        return static_cast<toff_t>(file.pos());
    };
    tiff_.reset(TIFFClientOpenExt(
        "", "w", &device,
        [](thandle_t handle, void* bytes, tmsize_t size) -> tmsize_t {
            return deviceOf(handle).read(static_cast<char*>(bytes), size);
        },
        [](thandle_t handle, void* bytes, tmsize_t size) -> tmsize_t {
            return deviceOf(handle).write(static_cast<const char*>(bytes), size);
        },
        seek, [](thandle_t) { return 0; },
        [](thandle_t handle) { return static_cast<toff_t>(deviceOf(handle).size()); }, nullptr, nullptr,
        silentOptions().get()));
    if (!tiff_) {
        throw Refusal("libtiff cannot begin it");
    }
}

std::pair<const void*, std::size_t> TiffFile::untypedList(std::uint32_t tag, std::size_t size) const
{
    const TIFFField* known = TIFFFindField(get(), tag, TIFF_ANY);
    if (known == nullptr || std::cmp_not_equal(TIFFDataWidth(TIFFFieldDataType(known)), size)) {
        return {};
    }
    const void* values = nullptr;
    if (TIFFFieldPassCount(known) == 0) {
        const bool isText = TIFFFieldDataType(known) == TIFF_ASCII && TIFFGetField(get(), tag, &values) != 0;
        return {values, isText ? std::strlen(static_cast<const char*>(values)) : 0};
    }
    std::uint32_t longCount = 0;
    std::uint16_t shortCount = 0;
    if (TIFFFieldReadCount(known) == TIFF_VARIABLE2) {
        TIFFGetField(get(), tag, &longCount, &values);
    } else {
        TIFFGetField(get(), tag, &shortCount, &values);
    }
    return {values, values != nullptr ? longCount + shortCount : 0};
}

std::string TiffFile::text(std::uint32_t tag) const
{
    const std::vector<char> letters = list<char>(tag);
    return {letters.begin(), std::ranges::find(letters, '\0')};
}

int TiffFile::chunkCount() const
{
    return static_cast<int>(TIFFIsTiled(get()) != 0 ? TIFFNumberOfTiles(get()) : TIFFNumberOfStrips(get()));
}

void TiffFile::requireWhole() const
{
    const std::uint64_t size = TIFFGetSizeProc(get())(TIFFClientdata(get()));
    for (int chunk = 0, count = chunkCount(); chunk < count; ++chunk) {
        const std::uint64_t bytes = TIFFGetStrileByteCount(get(), chunk);
        if (bytes > size || TIFFGetStrileOffset(get(), chunk) > size - bytes) {
            refuseAsDamaged();
        }
    }
}

bool TiffFile::hasEmptyChunks() const
{
    for (int chunk = 0, count = chunkCount(); chunk < count; ++chunk) {
        if (TIFFGetStrileByteCount(get(), chunk) == 0) {
            return true;
        }
    }
    return false;
}

} // namespace swarmseg
