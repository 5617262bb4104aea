#include "ui/pages/examples.h"

#include "core/engine/classes/class_editor.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/project/recipe_trial.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QPainter>

namespace swarmseg {
namespace {

/// Cropped to fill `size`.
QImage filling(const Scene& scene, QSize size, const std::stop_token& cancel)
{
    const Photo& photo = *scene.photo;
    const double scale = std::max(1.0 * size.width() / photo.width(), 1.0 * size.height() / photo.height());
    return toImage(scene,
                   {(photo.width() - size.width() / scale) / 2, (photo.height() - size.height() / scale) / 2,
                    scale, size.width(), size.height()},
                   cancel);
}

void nameClass(Project& project, const Partition& partition, const Example::NamedClass& named)
{
    const Legend plain = project.classes.legendOf(partition);
    const ClassMap labels = plain.labelsOf(partition);
    std::vector<ClassId> ids;
    ids.reserve(named.places.size());
    for (const QPointF place : named.places) {
        ids.push_back(labels.at(static_cast<int>(place.x() * labels.width()),
                                static_cast<int>(place.y() * labels.height())));
    }
    project.selection = Selection::of(ids, plain, partition);
    const auto edit = [&](const std::function<void(ClassEditor&)>& change) {
        const Legend legend = project.classes.legendOf(partition, project.selection);
        ClassEditor editor(project.classes, project.selection, partition, legend);
        change(editor);
    };
    edit(&ClassEditor::merge);
    edit([&](ClassEditor& editor) { editor.restyle([&](ClassStyle& style) { style.name = named.name; }); });
}

/// With its selected run.
std::pair<SavedProject, Comparison> openExample(const Example& example, const std::stop_token& cancel)
{
    const QString file = sampleFiles().filter("/" + example.sample).value(0, example.sample);
    SavedProject saved{{ProjectPhoto{LinkedFile::to(toPath(file))}, example.settings}, example.settings};
    saved.project.lineup.comparing = example.start == Example::Start::Comparing;
    saved.project.counting.isOn = example.start == Example::Start::Counting;
    saved.project.editObjects([&](MarkedObjects& marked) { marked = example.objects; });
    Comparison shown = reopen(saved, cancel);
    for (const Example::NamedClass& named : example.classes) {
        nameClass(saved.project, shown.contenders.front().run->partition, named);
    }
    shown.follow(saved.project);
    shown.update();
    return {saved, shown};
}

} // namespace

QStringList sampleFiles()
{
    QStringList files;
    for (const char* place : {"/../share/swarmseg/sample_images", "/sample_images"}) {
        const QDir folder(QCoreApplication::applicationDirPath() + place);
        for (const QFileInfo& file : folder.entryInfoList({"*.jpg", "*.png"}, QDir::Files, QDir::Name)) {
            files.append(file.absoluteFilePath());
        }
    }
    return files;
}

bool isSample(const Path& file)
{
    return std::ranges::any_of(
        sampleFiles(), [&](const QString& sample) { return realPath(toPath(sample)) == realPath(file); });
}

QString sampleTitle(const QString& file)
{
    const QString words = QFileInfo(file).baseName().replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

SavedProject Example::project(const std::stop_token& cancel) const
{
    return openExample(*this, cancel).first;
}

QImage Example::thumbnail(QSize size, const std::stop_token& cancel) const
{
    const auto [saved, shown] = openExample(*this, cancel);
    QImage image = filling(shown.finishedScene({view}, cancel), size, cancel);
    if (start == Start::Comparing) { // A stripe from each of the first few entrants.
        constexpr int stripes = 3;
        const std::vector<Settings> entrants = saved.project.liveRuns();
        QPainter painter(&image);
        for (int stripe = 1; stripe < stripes; ++stripe) {
            const Comparison rival = reopen({saved.project, entrants[stripe]}, cancel, shown.input.get());
            const QRect area(size.width() * stripe / stripes, 0, size.width(), size.height());
            painter.drawImage(area.topLeft(), filling(rival.scene(0, {view}), size, cancel), area);
            painter.fillRect(QRect(area.topLeft(), QSize(size.width() / 100, size.height())), Qt::white);
        }
    }
    return image;
}

std::vector<Example> allExamples()
{
    const auto text = [](const char* words) { return QCoreApplication::translate("Example", words); };
    const auto regions = [](double detail) { return Settings{Regions{regionsOn().base, {detail}}}; };
    return {
        {"example-cutout",
         text("Cut something out"),
         text("Click it or draw a box, and export it with a soft edge"),
         text("One box selected this cup. Preview it on the photo to mend it: a click adds, and a right "
              "click removes. Ctrl+E exports the cut-out."),
         "coffee.png",
         {Selecting()},
         View::OneClass,
         {},
         Example::Start::Running,
         {{Mark{Loop{rectangleOf({66, 8}, {490, 398})}}}, {{1, {{"Cup"}}}}}},
        {"example-measure",
         text("Measure areas"),
         text("Get each class's share, in one photo or in thousands"),
         text("The list gives the share of each class. To measure photos of your own, drop their folder "
              "here."),
         "stained_tissue.png",
         {Clusters{.k = 2, .features = {ColorSpace::Lab, 0}}, {2, 40}},
         View::Overlay,
         {{"Unstained", {{0.97, 0.95}}}, {"Stained", {{0.6, 0.78}}}}},
        {"example-poster",
         text("Make a poster"),
         text("Reduce a photo to a few flat colours, and get its palette"),
         text("Change k for more or fewer colours, and right-click a colour to change it. Ctrl+E exports the "
              "poster."),
         "paintbrushes.jpg",
         {Clusters{.k = 10, .features = {ColorSpace::Oklab, 0}}, {3, 60}}},
        {"example-regions", text("Outline regions"),
         text("Part a scene as a person would, coarsely or finely"),
         text("Move Detail to merge or split the regions. Hold O to see the original."),
         "mountain_meadow.jpg", regions(50), View::Outlines},
        {.name = "example-count",
         .title = text("Count objects"),
         .purpose = text("Count and measure nuclei, seeds or galaxies"),
         .nextStep = text(
             "Each galaxy has an outline and a row. Drag an end of the histogram to drop the small ones."),
         .sample = "hubble_deep_field.jpg",
         .settings = {Clusters()},
         .start = Example::Start::Counting},
        {"example-compare",
         text("Compare optimizers"),
         text("Race K-means against bats, ants, cuckoos and fireflies"),
         text("Each pane is one optimizer at the same budget. Drag along a curve to replay its search."),
         "cat.png",
         {Clusters()},
         View::MeanColor,
         {},
         Example::Start::Comparing},
    };
}

} // namespace swarmseg
