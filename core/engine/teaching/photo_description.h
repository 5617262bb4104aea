#pragma once

#include "core/engine/kernels/features.h"
#include "core/engine/teaching/channel_reader.h"
#include "core/engine/teaching/description_layout.h"

#include <span>
#include <stop_token>

namespace swarmseg {

/// A column for each pixel.
using Descriptions = Eigen::MatrixXf;

/// Describes the pixels of one photo to a taught model. It holds the context of each cell of 8 x 8 pixels,
/// which a pixel takes from the four cells around it. The details are worked out a tile at a time.
class PhotoDescription {
public:
    static constexpr int cellSide = 8;

    /// The planes of the details within one box, with the room that they are worked out in.
    class Details {
    public:
        void read(const ChannelReader& reader, const Box& box);
        const cv::Mat& plane(int detail) const { return planes_[detail]; }

    private:
        std::vector<cv::Mat> withMargin_;
        std::vector<cv::Mat> planes_;
    };

    explicit PhotoDescription(const Photo& photo, const std::stop_token& cancel = {});

    const ChannelReader& reader() const { return reader_; }
    DescriptionLayout layout() const { return {reader_.channels()}; }

    /// How far a pixel lies from the centre of the cell before it towards that of the next, from 0 to 1.
    /// `offset` counts from the first pixel after that centre.
    static constexpr float shareOfNextCell(int offset)
    {
        return (static_cast<float>(offset) + 0.5F) / cellSide;
    }
    /// Beyond the photo, that of the nearest cell.
    void readContext(int column, int row, std::span<float> context) const;

    Descriptions describe(std::span<const PixelPlace> places) const;

private:
    ChannelReader reader_;
    std::vector<cv::Mat> cells_; ///< A plane for each number from `Cue::Near` on.
};

} // namespace swarmseg
