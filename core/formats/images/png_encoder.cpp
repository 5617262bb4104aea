#include "core/formats/images/png_encoder.h"

#include "core/engine/base/buffer.h"
#include "core/engine/base/errors.h"
#include "core/formats/files/output_file.h"
#include "core/formats/images/own_pictures.h"

#include <QIODevice>
#include <QtEndian>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <memory>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <utility>
#include <zlib.h>

namespace swarmseg {
namespace {

std::array<std::uint8_t, 4> bigEndian(std::size_t value)
{
    return std::bit_cast<std::array<std::uint8_t, 4>>(qToBigEndian(static_cast<std::uint32_t>(value)));
}

void putBytes(QIODevice& device, std::span<const std::uint8_t> bytes)
{
    put(device, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Rows that are compressed by themselves. They end on a whole byte, so bands join into one deflate stream.
struct Band {
    Buffer<std::uint8_t> packed;
    std::size_t packedSize = 0;
    std::size_t plainSize;
    std::uint32_t checksum; ///< The Adler-32 of the plain bytes.

    Band(std::span<std::uint8_t> plain, bool isLast)
        : packed(plain.size() + plain.size() / 64 + 1024),
          plainSize(plain.size()),
          checksum(isal_adler32(1, plain.data(), plain.size()))
    {
        Buffer<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
        const auto stream = std::make_unique<isal_zstream>();
        isal_deflate_stateless_init(stream.get());
        stream->level = 1;
        stream->level_buf = workspace.data();
        stream->level_buf_size = workspace.size();
        stream->flush = isLast ? NO_FLUSH : FULL_FLUSH;
        stream->end_of_stream = isLast ? 1 : 0;
        stream->next_in = plain.data();
        stream->avail_in = plain.size();
        stream->next_out = packed.data();
        stream->avail_out = packed.size();
        if (isal_deflate_stateless(stream.get()) != COMP_OK) {
            throw Failure("it could not be compressed");
        }
        packedSize = stream->total_out;
    }
};

} // namespace

PngEncoder::PngEncoder(QIODevice& device, int width, int height, Kind kind, int depth,
                       const Provenance& provenance)
    : device_(device),
      height_(height),
      rowBytes_(1 + (static_cast<std::size_t>(width) * depth * (kind == Kind::Rgba ? 4 : 1) + 7) / 8)
{
    put(device_, "\x89PNG\r\n\x1A\n");
    std::array<std::uint8_t, 13> header{};
    std::ranges::copy(bigEndian(width), header.begin());
    std::ranges::copy(bigEndian(height), &header[4]);
    header[8] = static_cast<std::uint8_t>(depth);
    header[9] = static_cast<std::uint8_t>(kind);
    writeChunk("IHDR", header);
    writeChunk("tEXt",
               std::vector<std::uint8_t>(std::from_range, std::string(writerKey) + '\0' + provenance.text()));
}

void PngEncoder::describe(const std::optional<PixelDensity>& dpi)
{
    writeChunk("sRGB", std::array<std::uint8_t, 1>{0});
    if (dpi) {
        std::array<std::uint8_t, 9> perMetre{};
        std::ranges::copy(bigEndian(std::lround(dpi->across / metresInInch)), perMetre.begin());
        std::ranges::copy(bigEndian(std::lround(dpi->down / metresInInch)), &perMetre[4]);
        perMetre.back() = 1;
        writeChunk("pHYs", perMetre);
    }
}

void PngEncoder::writeChunk(std::string_view type, std::span<const std::uint8_t> data)
{
    const std::uint32_t ofType =
        crc32_gzip_refl(0, reinterpret_cast<const std::uint8_t*>(type.data()), type.size());
    putBytes(device_, bigEndian(data.size()));
    put(device_, type);
    putBytes(device_, data);
    putBytes(device_, bigEndian(crc32_gzip_refl(ofType, data.data(), data.size())));
}

void PngEncoder::writeRows(const FillRows& fill, const IsBlank& isBlank)
{
    using SharedBand = std::shared_ptr<const Band>;
    const int bandHeight = static_cast<int>((std::size_t{1} << 18U) / rowBytes_) + 1;
    SharedBand blank;
    if (isBlank) {
        std::vector<std::uint8_t> zeros(bandHeight * rowBytes_);
        blank = std::make_shared<Band>(zeros, false);
    }
    int nextTop = 0;
    const auto next = [&](tbb::flow_control& flow) {
        if (nextTop >= height_) {
            flow.stop();
        }
        return std::exchange(nextTop, nextTop + bandHeight);
    };
    const auto compress = [&](int top) -> SharedBand {
        const int rows = std::min(bandHeight, height_ - top);
        const bool isLast = top + rows == height_;
        if (blank && !isLast && isBlank(top, rows)) {
            return blank;
        }
        Buffer<std::uint8_t> plain(rows * rowBytes_);
        fill(top, rows, plain.span());
        return std::make_shared<Band>(plain.span(), isLast);
    };
    uLong checksum = 1;
    const auto write = [&](const SharedBand& band) {
        checksum = adler32_combine(checksum, band->checksum, static_cast<z_off_t>(band->plainSize));
        writeChunk("IDAT", band->packed.span().first(band->packedSize));
    };

    writeChunk("IDAT", std::array<std::uint8_t, 2>{0x78, 0x01}); // The zlib header.
    tbb::parallel_pipeline(std::size_t{2} * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, next) &
                               tbb::make_filter<int, SharedBand>(tbb::filter_mode::parallel, compress) &
                               tbb::make_filter<SharedBand, void>(tbb::filter_mode::serial_in_order, write));
    writeChunk("IDAT", bigEndian(checksum));
    writeChunk("IEND", {});
}

} // namespace swarmseg
