#pragma once

#include "core/engine/optimizers/agent.h"

namespace swarmseg {

struct PrincipalComponent {
    Eigen::VectorXd direction;
    Eigen::VectorXd places; ///< Of the rows along it.
};

/// Takes the leading component out of rows whose mean is 0.
PrincipalComponent takeComponent(Eigen::MatrixXd& centred);

/// Lays points flat along their first two principal components, each stretched so that they fill a unit
/// square.
class PrincipalPlane {
public:
    /// The axes before `firstAxis` do not count.
    PrincipalPlane(const Centres& points, Eigen::Index firstAxis);

    /// Whether the points lie on a line, as grey levels do. Every y is then 0.5.
    bool isLine() const { return (toSquare_.col(1) == 0).all(); }
    /// A row of x and y for each point, with y downward.
    Centres place(const Centres& points) const;

private:
    Eigen::ArrayX2f toSquare_; ///< A row for each axis.
    Eigen::Array<float, 1, 2> offset_;
};

} // namespace swarmseg
