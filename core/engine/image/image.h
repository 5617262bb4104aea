#pragma once

#include "core/engine/image/photo.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// One page of a file, as it was read: an ordinary photo, or bands at their own depth. Immutable, and cheap
/// to copy.
class Image {
public:
    explicit Image(const Photo& picture, ImageFacts facts = {});

    /// Grey or colour of 8 bits becomes an ordinary photo. `alpha` is empty, or of the size of the bands.
    Image(Bands bands, Raster<std::uint8_t> alpha, ImageFacts facts = {});

    const ImageFacts& facts() const { return *facts_; }

    /// Null for an ordinary photo.
    const Bands* bands() const { return bands_.get(); }

    /// An ordinary photo has red, green and blue.
    std::vector<std::string> bandNames() const;

    double at(int band, int x, int y) const;

    /// `mapping` with all that it leaves open filled in. Throws a `Refusal` if it does not fit these bands.
    BandMapping completed(BandMapping mapping) const;

    /// Likewise for any use.
    BandMapping mappingOf(const BandUse& use) const;

    /// The picture to show, with the values to cluster. Throws `Refusal`.
    Photo develop(const BandUse& use = {}) const;

private:
    BandMapping eightBitMapping(const AsEightBit& use) const;
    void requireFit(const BandMapping& mapping) const;
    std::string depth() const { return bands_ ? bands_->depth() : "8-bit"; }

    std::optional<Photo> picture_;
    std::shared_ptr<const Bands> bands_;
    Photo::Plane alpha_;
    std::vector<ValueRange> suitableRanges_;
    std::shared_ptr<const ImageFacts> facts_;
};

} // namespace swarmseg
