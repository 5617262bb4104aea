#include "core/engine/teaching/channel_reader.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/image/opencv_view.h"

#include <algorithm>

namespace swarmseg {
namespace {

constexpr int logStepsPerLevel = 64;

/// For every level that a `Leveller` gives, from 0 on.
const std::vector<float>& fineLogTable()
{
    static const std::vector<float> table = [] {
        std::vector<float> logs(static_cast<std::size_t>(Leveller<float>::highest) * logStepsPerLevel + 1);
        for (std::size_t step = 0; step < logs.size(); ++step) {
            logs[step] = logOfLevel(static_cast<float>(step) / logStepsPerLevel);
        }
        return logs;
    }();
    return table;
}

const std::array<float, 256>& byteLogTable()
{
    static const std::array<float, 256> table = [] {
        std::array<float, 256> logs{};
        for (std::size_t level = 0; level < logs.size(); ++level) {
            logs[level] = logOfLevel(static_cast<float>(level));
        }
        return logs;
    }();
    return table;
}

void readBandLogs(const MappedBands& mapped, int band, int y, int left, std::span<float> logs)
{
    const float* table = fineLogTable().data();
    std::visit(
        [&]<typename Sample>(const Raster<Sample>& plane) {
            const Leveller<Sample> levelOf(mapped.mapping.ranges.at(band));
            std::ranges::transform(std::span(plane.row(y) + left, logs.size()), logs.begin(),
                                   [&](Sample sample) {
                                       const float level = std::max(levelOf(sample), 0.0F);
                                       return table[static_cast<int>(level * logStepsPerLevel)];
                                   });
        },
        mapped.bands->planes[band]);
}

} // namespace

ChannelReader::ChannelReader(const Photo& photo)
    : photo_(photo.within({})), channels_(Channels::of(photo)), means_(Eigen::ArrayXf::Zero(channels_.count))
{
    constexpr int sampleSize = 8000;

    keepOpenCvOnThisThread();
    const std::vector<PixelPlace> places = samplePlaces(photo_, sampleSize);
    const cv::Mat logs(channels_.count, static_cast<int>(places.size()), CV_32F);
    std::vector<cv::Mat> planes;
    for (int channel = 0; channel < channels_.count && !places.empty(); ++channel) {
        planes.push_back(logs.row(channel));
    }
    for (int index = 0; const auto [x, y] : places) {
        readRun(y, {x, x + 1}, planes, {index++, 0});
    }
    std::ranges::transform(planes, means_.begin(), [](const cv::Mat& plane) { return cv::mean(plane)[0]; });
}

void ChannelReader::readRun(int y, Interval columns, std::vector<cv::Mat>& planes, cv::Point target) const
{
    const std::size_t length = columns.end - columns.begin;
    const auto runOf = [&](int channel) { return planes[channel].ptr<float>(target.y, target.x); };
    const std::span colors(photo_.colors().row(y) + columns.begin, length);
    const std::array<float, 256>& table = byteLogTable();
    const auto mixColors = [&](const auto& logRgbAt) {
        const std::array runs{runOf(0), runOf(1), runOf(2)};
        for (std::size_t x = 0; x < length; ++x) {
            const Eigen::Array3f mixed = channelsOfColor(logRgbAt(x));
            runs[0][x] = mixed[0];
            runs[1][x] = mixed[1];
            runs[2][x] = mixed[2];
        }
    };
    if (const MappedBands* mapped = photo_.bands()) {
        for (int channel = 0; channel < channels_.count; ++channel) {
            readBandLogs(*mapped, mapped->mapping.clustered[channel], y, columns.begin,
                         {runOf(channel), length});
        }
        if (channels_.isColor) {
            mixColors([red = runOf(0), green = runOf(1), blue = runOf(2)](std::size_t x) {
                return Eigen::Array3f(red[x], green[x], blue[x]);
            });
        }
    } else if (channels_.isColor) {
        mixColors([&](std::size_t x) {
            return Eigen::Array3f(table[colors[x][0]], table[colors[x][1]], table[colors[x][2]]);
        });
    } else {
        std::ranges::transform(colors, runOf(0), [&](const Color& color) { return table[color[0]]; });
    }
    for (int channel = 0; channel < channels_.count && photo_.hasAlpha(); ++channel) {
        std::ranges::transform(std::span(runOf(channel), length),
                               std::span(photo_.alpha().row(y) + columns.begin, length), runOf(channel),
                               [mean = means_[channel]](float value, std::uint8_t alpha) {
                                   return alpha >= Photo::minimumCountedAlpha ? value : mean;
                               });
    }
}

void ChannelReader::read(const Box& box, std::vector<cv::Mat>& planes) const
{
    planes.resize(channels_.count);
    for (cv::Mat& plane : planes) {
        plane.create(box.height, box.width, CV_32F);
    }
    const Interval columns{std::max(box.left, 0), std::min(box.left + box.width, photo_.width())};
    const int before = columns.begin - box.left;
    const int after = columns.end - box.left;
    for (int row = 0; row < box.height; ++row) {
        readRun(std::clamp(box.top + row, 0, photo_.height() - 1), columns, planes, {before, row});
        for (cv::Mat& plane : planes) {
            auto* values = plane.ptr<float>(row);
            std::fill(values, values + before, values[before]);
            std::fill(values + after, values + box.width, values[after - 1]);
        }
    }
}

} // namespace swarmseg
