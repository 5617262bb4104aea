#include "core/engine/render/principal_plane.h"

namespace swarmseg {

PrincipalComponent takeComponent(Eigen::MatrixXd& centred)
{
    Eigen::Index longest = 0;
    centred.rowwise().squaredNorm().maxCoeff(&longest);
    Eigen::VectorXd direction = centred.row(longest).normalized();
    for (int step = 0; step < 100; ++step) { // Power iteration.
        const Eigen::VectorXd before = direction;
        direction = (centred.transpose() * (centred * direction)).stableNormalized();
        if (direction.isApprox(before, 1e-5)) {
            break;
        }
    }
    direction *= direction.sum() < 0 ? -1 : 1;
    const Eigen::VectorXd places = centred * direction;
    centred -= places * direction.transpose();
    return {direction, places};
}

PrincipalPlane::PrincipalPlane(const Centres& points, Eigen::Index firstAxis)
    : toSquare_(Eigen::ArrayX2f::Zero(points.cols(), 2)), offset_(0.5F, 0.5F)
{
    Eigen::MatrixXd centred = points.cast<double>();
    centred.leftCols(firstAxis).setZero();
    const Eigen::RowVectorXd mean = centred.colwise().mean();
    centred.rowwise() -= mean;
    const double leastSpan = 1e-3 * centred.cwiseAbs().maxCoeff(); // Less is only rounding.
    for (const int axis : {0, 1}) {
        const auto [direction, places] = takeComponent(centred);
        if (const double span = places.maxCoeff() - places.minCoeff(); span > leastSpan) {
            const double scale = (axis == 0 ? 1 : -1) / span;
            toSquare_.col(axis) = (scale * direction).cast<float>();
            offset_[axis] -= static_cast<float>(scale * (mean.dot(direction) + places.minCoeff() + span / 2));
        }
    }
}

Centres PrincipalPlane::place(const Centres& points) const
{
    return points.matrix().lazyProduct(toSquare_.matrix()).array().rowwise() + offset_;
}

} // namespace swarmseg
