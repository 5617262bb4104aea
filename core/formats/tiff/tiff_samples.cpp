#include "core/formats/tiff/tiff_samples.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/page_request.h"
#include "core/formats/images/upright.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tuple>
#include <variant>

namespace swarmseg {
namespace {

/// The smallest that holds every sample.
Bands::Plane planeKindOf(const TiffFile& tiff)
{
    const int bits = tiff.bits();
    const int format = tiff.sampleFormat() == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : tiff.sampleFormat();
    if (format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32 || bits == 64)) {
        return Raster<float>();
    }
    if (format == SAMPLEFORMAT_INT && (bits == 8 || bits == 16 || bits == 32)) {
        return bits == 32 ? Bands::Plane(Raster<std::int32_t>()) : Raster<std::int16_t>();
    }
    if (format == SAMPLEFORMAT_UINT && bits >= 1 && bits <= 16) {
        return bits <= 8 ? Bands::Plane(Raster<std::uint8_t>()) : Raster<std::uint16_t>();
    }
    if (format == SAMPLEFORMAT_UINT && bits == 32) {
        return Raster<std::uint32_t>();
    }
    throw Refusal("its samples of " + std::to_string(bits) +
                  " bits are complex, or of a size that cannot be read. Save it with 8, 16 or 32 bits");
}

/// Packed samples begin at the highest bit of each byte.
template <typename Sample>
void unpack(const std::uint8_t* bytes, int bits, std::span<Sample> samples)
{
    unsigned pending = 0;
    int pendingBits = 0;
    for (Sample& sample : samples) {
        for (; pendingBits < bits; pendingBits += 8) {
            pending = pending << 8U | *bytes++;
        }
        pendingBits -= bits;
        sample = static_cast<Sample>(pending >> pendingBits & ((1U << bits) - 1));
    }
}

/// The samples of a stored row in the type of the planes: the row itself, or a copy in `converted`.
template <typename Sample>
const void* inTypeOfPlanes(std::uint8_t* row, int bits, std::vector<Sample>& converted)
{
    if (bits == 8 * sizeof(Sample)) {
        return row;
    }
    if constexpr (std::is_unsigned_v<Sample>) {
        unpack<Sample>(row, bits, converted);
    } else {
        const int floatType = bits == 16 ? CV_16F : CV_64F;
        const cv::Mat stored(1, static_cast<int>(converted.size()), bits == 8 ? CV_8S : floatType, row);
        stored.convertTo(converted, cv::traits::Depth<Sample>::value);
    }
    return converted.data();
}

/// Decodes strips or tiles of one directory.
template <typename Sample>
class ChunkReader {
public:
    ChunkReader(const OpenFile& file, int directory)
        : tiff_(file, directory), isTiled_(TIFFIsTiled(tiff_.get()) != 0)
    {
        if (tiff_.photometric() == PHOTOMETRIC_YCBCR) {
            TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        }
        const auto rows =
            tiff_.field<std::uint32_t>(isTiled_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tiff_.height());
        const auto columns = isTiled_ ? tiff_.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : tiff_.width();
        requireWithinLimits(columns, isTiled_ ? rows : 1);
        rows_ = static_cast<int>(isTiled_ ? rows : std::min<std::uint32_t>(rows, tiff_.height()));
        columns_ = static_cast<int>(columns);
        rowBytes_ = isTiled_ ? TIFFTileRowSize(tiff_.get()) : TIFFScanlineSize(tiff_.get());
        if (rows_ == 0 || rowBytes_ <= 0) {
            refuseAsDamaged();
        }
        // A file may be one huge strip, which need not be in memory whole.
        byRows_ = !isTiled_ && rowBytes_ * rows_ > (8 << 20) && tiff_.photometric() != PHOTOMETRIC_YCBCR;
        bytes_ = Buffer<std::uint8_t>(rowBytes_ * (byRows_ ? 1 : rows_));
        bandsInChunk_ = tiff_.hasSeparatePlanes() ? 1 : tiff_.samples();
        converted_.resize(static_cast<std::size_t>(columns_) * bandsInChunk_);
    }

    void read(int chunk, int firstBand, double filler, PlaneWriter& planes, const std::stop_token& cancel)
    {
        const int across = (tiff_.width() + columns_ - 1) / columns_;
        const int inPlane = across * ((tiff_.height() + rows_ - 1) / rows_);
        const int left = chunk % across * columns_;
        const int top = chunk % inPlane / across * rows_;
        const int rows = std::min(rows_, tiff_.height() - top);
        const int length = std::min(columns_, tiff_.width() - left);
        const int bits = tiff_.bits();
        const bool isEmpty = TIFFGetStrileByteCount(tiff_.get(), chunk) == 0;
        if (isEmpty) {
            std::ranges::fill(converted_, static_cast<Sample>(filler));
        } else if (!byRows_ &&
                   (isTiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                       tiff_.get(), chunk, bytes_.data(), std::ssize(bytes_.span())) < rows * rowBytes_) {
            refuseAsDamaged();
        }
        for (int y = 0; y < rows; ++y) {
            throwIfCancelled(cancel);
            if (!isEmpty && byRows_ &&
                TIFFReadScanline(tiff_.get(), bytes_.data(), top + y, chunk / inPlane) < 0) {
                refuseAsDamaged();
            }
            const void* samples =
                isEmpty ? converted_.data()
                        : inTypeOfPlanes(&bytes_[byRows_ ? 0 : y * rowBytes_], bits, converted_);
            planes.put(samples, firstBand + chunk / inPlane, bandsInChunk_, left, top + y, length);
        }
    }

private:
    TiffFile tiff_;
    bool isTiled_;
    bool byRows_;
    int rows_;
    int columns_;
    int bandsInChunk_;
    std::ptrdiff_t rowBytes_;
    Buffer<std::uint8_t> bytes_;
    std::vector<Sample> converted_;
};

} // namespace

std::vector<Bands::Plane> readSamples(const OpenFile& file, std::span<const int> directories, double filler,
                                      const std::stop_token& cancel)
{
    const TiffFile first(file, directories.front());
    const int bandCount = first.samples() * static_cast<int>(directories.size());
    requireWithinLimits(first.width(), first.height(),
                        bandCount == Bands::maxCount + 1 ? Bands::maxCount : bandCount); // One may be alpha.
    const Bands::Plane kind = planeKindOf(first);
    const auto shapeOf = [](const TiffFile& tiff) {
        return std::tuple(tiff.width(), tiff.height(), tiff.samples(), tiff.bits(), tiff.sampleFormat());
    };
    PlaneWriter planes(kind, bandCount, {first.width(), first.height(), first.orientation()});
    int firstBand = 0;
    for (const int directory : directories) {
        const TiffFile tiff(file, directory);
        if (shapeOf(tiff) != shapeOf(first)) {
            throw Refusal("its channels differ in size or depth");
        }
        tiff.requireWhole();
        std::visit(
            [&]<typename Sample>(const Raster<Sample>& /*kind*/) {
                const double held =
                    std::is_integral_v<Sample> && !(filler >= std::numeric_limits<Sample>::lowest() &&
                                                    filler <= std::numeric_limits<Sample>::max())
                        ? 0
                        : filler;
                tbb::enumerable_thread_specific<std::optional<ChunkReader<Sample>>> readers;
                tbb::parallel_for(0, tiff.chunkCount(), [&](int chunk) {
                    auto& reader = readers.local();
                    (reader ? *reader : reader.emplace(file, directory))
                        .read(chunk, firstBand, held, planes, cancel);
                });
            },
            kind);
        firstBand += first.samples();
    }
    return std::move(planes).finish();
}

} // namespace swarmseg
