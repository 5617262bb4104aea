#include "tests/support/bench.h"

#include <algorithm>
#include <span>

namespace swarmseg::test {

Bench::Bench(const ProjectPhoto& photo, Settings settings) : project{photo, std::move(settings)} {}

Comparison Bench::compare()
{
    input_ = openInput(project.subject, input_.get());
    std::vector<std::shared_ptr<const Run>> runs;
    runs.reserve(project.keptRuns.size() + 1);
    for (const Settings& settings : project.keptRuns) {
        runs.push_back(std::make_shared<Run>(input_->segment(settings)));
    }
    runs.push_back(std::make_shared<Run>(input_->segment(project.settings)));
    Comparison comparison = Comparison::of(project, input_, runs);
    comparison.select(runs.size() - 1);
    comparison.update();
    return comparison;
}

SavedProject Bench::saved()
{
    SavedProject result{project, project.settings};
    for (const Contender& contender : compare().contenders) {
        if (const auto search = contender.run->findings->search()) {
            result.searches.push_back(search);
        }
    }
    return result;
}

void Bench::select(const std::vector<PixelPlace>& places)
{
    const Contender shown = compare().contenders.back();
    std::vector<ClassId> ids(places.size());
    std::ranges::transform(places, ids.begin(),
                           [&](PixelPlace place) { return shown.classes->at(place.x, place.y); });
    project.selection = Selection::of(ids, shown.legend, shown.run->partition);
}

void Bench::edit(const std::vector<PixelPlace>& places, const std::function<void(ClassEditor&)>& change)
{
    select(places);
    const Comparison comparison = compare();
    std::vector<const Partition*> kept(project.keptRuns.size());
    std::ranges::transform(std::span(comparison.contenders).first(kept.size()), kept.begin(),
                           [](const Contender& each) { return &each.run->partition; });
    const Contender& shown = comparison.contenders.back();
    ClassEditor editor(project.classes, project.selection, shown.run->partition, shown.legend, kept);
    change(editor);
}

void Bench::name(PixelPlace place, const std::string& name)
{
    edit({place},
         [&](ClassEditor& editor) { editor.restyle([&](ClassStyle& style) { style.name = name; }); });
}

void Bench::leaveOut(PixelPlace place)
{
    edit({place},
         [](ClassEditor& editor) { editor.restyle([](ClassStyle& style) { style.leftOut = true; }); });
}

void Bench::keepRun()
{

    project.keptRuns.push_back(project.settings);
}

} // namespace swarmseg::test
