#pragma once

#include "core/engine/render/scatter.h"
#include "core/engine/table/table_data.h"
#include "core/workflows/project/input.h"

#include <memory>
#include <mutex>
#include <span>
#include <string>

namespace swarmseg {

class TableInput final : public Input {
public:
    explicit TableInput(const ProjectTable& table);

    const TableData& data() const { return *data_; }
    const TableOptions& options() const { return std::get<ProjectTable>(subject()).options; }
    /// Drawn when first asked for.
    const Scatter& scatter() const;

    const TableInput* asTable() const override { return this; }
    std::string notice() const override;
    std::shared_ptr<const PointSource> pointsFor(const Clusters& /*search*/) const override { return data_; }
    Run segment(const Settings& settings, const RunControl& control,
                const EarlierWork& earlier) const override;
    std::shared_ptr<const Photo> illustration() const override { return scatter().picture; }
    ClassMap onIllustration(const ClassMap& labels) const override { return scatter().dotsOf(labels); }
    ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const override;

private:
    std::shared_ptr<const TableData> data_;
    mutable std::once_flag drawing_;
    mutable Scatter scatter_{};
};

} // namespace swarmseg
