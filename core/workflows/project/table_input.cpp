#include "core/workflows/project/table_input.h"

#include "core/engine/base/text.h"
#include "core/formats/tables/table_reader.h"

#include <variant>

namespace swarmseg {

TableInput::TableInput(const ProjectTable& table) : Input(table)
{
    table.file.check();
    data_ = std::make_shared<TableData>(readTable(table.file.path, table.options), table.options.standardize);
}

const Scatter& TableInput::scatter() const
{
    std::call_once(drawing_, [&] { scatter_ = scatterOf(data_->table()); });
    return scatter_;
}

std::string TableInput::notice() const
{
    return join(data_->table().notes, " ");
}

Run TableInput::segment(const Settings& settings, const RunControl& control, const EarlierWork& earlier) const
{
    const auto* search = std::get_if<Clusters>(&settings.method);
    if (search == nullptr || !search->pins.empty() || settings.cleanup != Cleanup()) {
        throw InvalidSetting("Pinned colours, recipes, clean-up and regions are only for photos.");
    }
    return search->run(*data_, control, earlier.search);
}

ClassMap TableInput::preview(const FeatureSpace& /*space*/, std::span<const float> centres) const
{
    return onIllustration(data_->assign({{centres.begin(), centres.end()}}).labels);
}

} // namespace swarmseg
