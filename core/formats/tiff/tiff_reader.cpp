#include "core/formats/tiff/tiff_reader.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/left_out.h"
#include "core/formats/images/vips_reader.h"
#include "core/formats/tiff/geotiff.h"
#include "core/formats/tiff/tiff_pages.h"
#include "core/formats/tiff/tiff_samples.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {
namespace {

/// One page of a TIFF, on its way to an `Image`.
class TiffPageReader {
public:
    TiffPageReader(const OpenFile& file, const TiffPages& pages, const PageRequest& request)
        : file_(file),
          pages_(pages),
          page_(pages.pages[request.page]),
          request_(request),
          tiff_(file, page_.channels.front()),
          extras_(tiff_.extraSamples())
    {
    }

    Image read() const
    {
        requireWithinLimits(tiff_.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                            tiff_.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        const auto compression = tiff_.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
        if (TIFFIsCODECConfigured(compression) == 0) {
            throw Refusal("it is compressed by method " + std::to_string(compression) +
                          ", which this libtiff lacks. Save it with LZW or Deflate");
        }
        tiff_.requireWhole();
        const ImageFacts facts = readFacts();
        return holdsData(facts)
                   ? readData(facts)
                   : readWithVips(file_, "tiffload", {page_.channels.front(), request_.cancel}, facts);
    }

private:
    bool isColor() const
    {
        return tiff_.photometric() == PHOTOMETRIC_RGB || tiff_.photometric() == PHOTOMETRIC_YCBCR;
    }

    ImageFacts readFacts() const
    {
        ImageFacts facts{
            pages_.calibration, {},          {}, request_.page, static_cast<int>(pages_.pages.size()),
            pages_.pageWord,    pages_.notes};
        const auto unit = tiff_.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
        if (unit != RESUNIT_NONE) {
            facts.dpi = resolutionOf(tiff_, "inch", unit == RESUNIT_CENTIMETER ? 2.54 : 1);
        }
        if (tiff_.orientation() == ORIENTATION_TOPLEFT) {
            readGeoreference(tiff_, facts);
        }
        return facts;
    }

    /// Else it is a picture, whose colours libvips works out.
    bool holdsData(const ImageFacts& facts) const
    {
        using enum PageRequest::Purpose;
        const int photometric = tiff_.photometric();
        const bool isIndexed = photometric == PHOTOMETRIC_PALETTE || photometric == PHOTOMETRIC_MINISWHITE;
        if (isIndexed) {
            const bool isDeepInverted = pages_.isOfImageJ && tiff_.bits() > 8;
            return page_.channels.size() > 1 || isDeepInverted || request_.purpose == Truth ||
                   (request_.purpose == Mask && pages_.isOfImageJ);
        }
        const bool isJpeg = tiff_.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
        if (photometric != PHOTOMETRIC_MINISBLACK && photometric != PHOTOMETRIC_RGB &&
            (photometric != PHOTOMETRIC_YCBCR || !isJpeg)) {
            return false;
        }
        const int more = tiff_.samples() - (isColor() ? 3 : 1);
        const bool endsInAlpha = more == 1 && !extras_.empty() && extras_.back() != EXTRASAMPLE_UNSPECIFIED &&
                                 facts.georeference.empty();
        const bool isOnePicture =
            page_.channels.size() == 1 && !page_.mask && !noDataOf(tiff_) && (more == 0 || endsInAlpha);
        const bool needsVips = !tiff_.list<char>(TIFFTAG_ICCPROFILE).empty() ||
                               (endsInAlpha && extras_.back() == EXTRASAMPLE_ASSOCALPHA);
        const bool hasTiledPlanes = tiff_.hasSeparatePlanes() && TIFFIsTiled(tiff_.get()) != 0;
        const bool isOrdinary = tiff_.bits() <= 8 && tiff_.sampleFormat() == SAMPLEFORMAT_UINT &&
                                !tiff_.hasEmptyChunks() && !hasTiledPlanes;
        return !isOnePicture || !(isOrdinary || needsVips);
    }

    /// The tag alone does not tell. Drone software leaves alpha unmarked, and GDAL marks any fourth band so.
    bool endsInAlpha(const Bands& bands, const ImageFacts& facts) const
    {
        if (page_.channels.size() > 1 || bands.count() <= (isColor() ? 3 : 1)) {
            return false;
        }
        const bool isMarked = !extras_.empty() && extras_.back() != EXTRASAMPLE_UNSPECIFIED;
        if (isMarked && facts.georeference.empty()) {
            return true;
        }
        const auto [atEnds, opaque] = sharesAtEnds(bands, bands.count() - 1);
        return isMarked ? atEnds > 0.5 || bands.holds<float>() : atEnds > 1 - 1e-12 && opaque > 0;
    }

    Image readData(const ImageFacts& facts) const
    {
        const std::optional<double> noData = noDataOf(tiff_);
        if (tiff_.hasEmptyChunks() && facts.georeference.empty() && !noData) {
            refuseAsDamaged();
        }
        const Bands::Layout unlessColor =
            page_.channels.size() > 1 ? Bands::Layout::Channels : Bands::Layout::Samples;
        Bands bands{readSamples(file_, page_.channels, noData.value_or(0), request_.cancel),
                    isColor() && tiff_.samples() >= 3 ? Bands::Layout::Srgb : unlessColor,
                    pages_.channelNames.empty() ? gdalBandNames(tiff_) : pages_.channelNames};
        if (tiff_.bits() < 8) {
            bands.whiteLevel = (1 << tiff_.bits()) - 1;
        }
        if (pages_.isShiftedSigned && bands.holds<std::uint16_t>()) {
            std::ranges::for_each(bands.planes, makeSigned);
        }
        Raster<std::uint8_t> alpha =
            endsInAlpha(bands, facts) ? takeAlpha(bands, bands.count() - 1) : Raster<std::uint8_t>();
        requireWithinLimits(bands.width(), bands.height(), bands.count());
        leaveOutMissing(bands, noData, alpha);
        if (page_.mask) {
            applyMask(*page_.mask, bands, alpha);
        }
        return {std::move(bands), std::move(alpha), facts};
    }

    static void makeSigned(Bands::Plane& plane)
    {
        const auto& shifted = std::get<Raster<std::uint16_t>>(plane);
        Raster<std::int16_t> samples(shifted.width(), shifted.height());
        std::ranges::transform(shifted.pixels(), samples.pixels().begin(),
                               [](int sample) { return static_cast<std::int16_t>(sample - 32'768); });
        plane = std::move(samples);
    }

    void applyMask(int directory, const Bands& bands, Raster<std::uint8_t>& alpha) const
    {
        const Bands mask{readSamples(file_, {&directory, 1}, 0, request_.cancel)};
        if (mask.width() != bands.width()) {
            refuseAsDamaged();
        }
        leaveOutMissing(mask, 0, alpha);
    }

    const OpenFile& file_;
    const TiffPages& pages_;
    const TiffPages::Page& page_;
    const PageRequest& request_;
    TiffFile tiff_;
    std::vector<std::uint16_t> extras_;
};

} // namespace

Image readTiff(const OpenFile& file, const PageRequest& request)
{
    const TiffPages pages = pagesOf(file);
    requirePage(request.page, static_cast<int>(pages.pages.size()));
    return TiffPageReader(file, pages, request).read();
}

} // namespace swarmseg
