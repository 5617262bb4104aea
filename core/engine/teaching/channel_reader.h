#pragma once

#include "core/engine/teaching/channels.h"

#include <Eigen/Core>
#include <opencv2/core.hpp>
#include <vector>

namespace swarmseg {

inline Eigen::Array3f channelsOfColor(const Eigen::Array3f& logRgb)
{
    return {(logRgb[0] + logRgb[1] + logRgb[2]) * (1.0F / 3), logRgb[0] - logRgb[1], logRgb[2] - logRgb[1]};
}

inline Eigen::Array3f logRgbOf(const Eigen::Array3f& channels)
{
    const float green = channels[0] - (channels[1] + channels[2]) * (1.0F / 3);
    return {green + channels[1], green, green + channels[2]};
}

/// Reads the channels of a photo, a tile at a time. It knows nothing of areas, so they change no label.
class ChannelReader {
public:
    explicit ChannelReader(const Photo& photo);

    const Photo& photo() const { return photo_; }
    Channels channels() const { return channels_; }
    /// Of each channel, over the pixels that are not transparent.
    const Eigen::ArrayXf& means() const { return means_; }

    /// Gives a plane of floats for each channel. Beyond the photo its edge repeats, and what is transparent
    /// holds the mean. Some of the box must lie within the photo.
    void read(const Box& box, std::vector<cv::Mat>& planes) const;

private:
    /// Part of one row of the photo, into `planes` from `target` on.
    void readRun(int y, Interval columns, std::vector<cv::Mat>& planes, cv::Point target) const;

    Photo photo_;
    Channels channels_;
    Eigen::ArrayXf means_;
};

} // namespace swarmseg
