#pragma once

#include "core/engine/image/color.h"
#include "core/engine/image/raster.h"

#include <mutex>
#include <opencv2/core.hpp>
#include <type_traits>

namespace swarmseg {

/// OpenCV would start threads of its own even in work that is meant to take one core. Callers divide the
/// work among oneTBB's instead, and call this first.
inline void keepOpenCvOnThisThread()
{
    static std::once_flag once;
    std::call_once(once, [] { cv::setNumThreads(0); });
}

/// The same pixels, not a copy. OpenCV has no constant matrices: do not write to the view of a constant
/// raster.
template <typename Pixel>
cv::Mat asMat(const Raster<Pixel>& raster)
{
    keepOpenCvOnThisThread();
    using Element = std::conditional_t<std::is_same_v<Pixel, Color>, cv::Vec3b, Pixel>;
    return {raster.height(), raster.width(), cv::traits::Type<Element>::value,
            const_cast<Pixel*>(raster.row(0))};
}

} // namespace swarmseg
