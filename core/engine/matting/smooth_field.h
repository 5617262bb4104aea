#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>

namespace swarmseg {

/// Three values that change slowly over a window of the photo, such as a colour. They are weighted means of
/// samples, kept on a coarse grid.
class SmoothField {
public:
    SmoothField() = default;
    SmoothField(const cv::Rect& window, int cellSide);

    /// Threads may add to separate cells at once.
    void add(int x, int y, const Eigen::Vector3f& value, float weight)
    {
        cell((y - origin_.y) / cellSide_, (x - origin_.x) / cellSide_) +=
            weight * Eigen::Vector4f(value[0], value[1], value[2], 1);
    }
    /// Call it once, after all samples. Each cell becomes the mean of those near it, and where they weigh
    /// less than `enough`, of those further away: the pull-push fill of Gortler et al. (1996).
    void finish(float enough);
    Eigen::Vector3f at(int x, int y) const;

private:
    Eigen::Map<Eigen::Vector4f> cell(int row, int column)
    {
        return Eigen::Map<Eigen::Vector4f>(cells_(row, column).val);
    }

    cv::Point origin_;
    int cellSide_ = 1;
    cv::Mat4f cells_; ///< The weight comes last.
};

} // namespace swarmseg
