#include "core/workflows/project/recipe_trial.h"
#include "tests/support/bench.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QObject>
#include <QString>
#include <QTemporaryDir>
#include <QTest>
#include <array>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

class ProjectTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<QTemporaryDir> folder_;

    Path path(const QString& name) const { return folder_->filePath(name).toStdString(); }

    Bench busyBench() const
    {
        Bench bench({LinkedFile::to(path("work/photos/é leaf.png"))},
                    {Clusters{"bat", 4, {ColorSpace::Lab, 0}, 7, 90, {{"loudness", 0.3}}}, {1, 5}});
        bench.project.setAreas({{LinkedFile::to(path("work/mask.png")), "Mask"},
                                {Polygon{{0, 0}, {30, 0}, {0, 30}}, "<b>\"", true}});
        bench.keepRun();
        bench.project.setRegions(true);
        bench.project.settings.pin(lesion);
        bench.name({70, 35}, "Lésion");
        bench.select({{120, 70}});
        bench.project.photo()->truths = {LinkedFile::to(path("work/mask.png"))};
        bench.project.scale = GivenScale{{12.5, "µm"}, 300};
        bench.project.lineup = {true, {"swap", "aco"}, {{"bat", {{"preset", 1}}}}, {"Swap"}};
        bench.project.batch = {path("work/photos"), {}, path("work/out"), true};
        return bench;
    }

private Q_SLOTS:
    void init()
    {
        folder_ = std::make_unique<QTemporaryDir>();
        drawLeaf(folder_->filePath("work/photos/é leaf.png"), 20);
        drawLeaf(folder_->filePath("work/mask.png"), 0);
        QImage mask(200, 100, QImage::Format_RGB32);
        mask.fill(Qt::white);
        mask.setPixel(199, 99, 0xFF000000);
        mask.save(folder_->filePath("work/mask.png"));
    }

    void holdsAllThatTheUserDecided()
    {
        Bench bench = busyBench();
        bench.project.otherMethods.emplace_back(
            FixedCentres::ofPalette(std::array{lesion, backdrop}, ColorSpace::Rgb));
        std::get<FixedCentres>(bench.project.otherMethods.back()).colorSpace = ColorSpace::Oklab;
        writeProject(path("work/a.swarmseg"), bench.saved());
        QVERIFY(readProject(path("work/a.swarmseg")).project == bench.project);
        QVERIFY(!readAll(folder_->filePath("work/a.swarmseg")).contains(folder_->path().toUtf8()));
    }

    void opensToTheSameLabelsAfterItsFolderHasMoved()
    {
        Bench bench = busyBench();
        const std::vector<ClassId> labels = bench.labels().all();
        writeProject(path("work/a.swarmseg"), bench.saved());
        std::filesystem::rename(path("work"), path("moved"));
        std::filesystem::create_directory_symlink(path("moved"), path("link"));
        for (const char* name : {"moved/a.swarmseg", "link/photos/../a.swarmseg"}) {
            const Comparison again = reopen(readProject(path(name)));
            QCOMPARE(again.contenders.front().classes->all(), labels);
            QCOMPARE(again.contenders.front().legend.selected.size(), 1U);
        }
    }

    void opensAStoppedSearchWithoutSearchingAgain()
    {
        const Settings endless{Clusters{.algorithm = "cuckoo", .budget = 1'000'000'000}};
        const ProjectPhoto photo = pasted(landscape(80, 60, 1, [](int x, int) { return 3 * x; }));
        std::stop_source stop;
        const Run run = openInput(photo)->segment(
            endless, {{}, stop.get_token(), [&](const Progress&) { stop.request_stop(); }}, {});
        writeProject(path("a.swarmseg"), {{photo, endless}, endless, {run.findings->search()}});
        const Comparison again = reopen(readProject(path("a.swarmseg")));
        QVERIFY(sameLabels(again.contenders.front().run->partition, run.partition));
        QCOMPARE(again.contenders.front().trace().size(), run.trace().size());
    }

    void namesAMissingOrChangedPhotoAndTakesItAgain()
    {
        Bench bench = busyBench();
        const std::vector<ClassId> labels = bench.labels().all();
        writeProject(path("work/a.swarmseg"), bench.saved());
        const auto failure = [&] { return failureOf([&] { reopen(readProject(path("work/a.swarmseg"))); }); };

        std::filesystem::rename(path("work/photos/é leaf.png"), path("work/é leaf.png"));
        QCOMPARE(failure(), ""); // It is found beside the project.
        std::filesystem::rename(path("work/é leaf.png"), path("elsewhere.png"));
        QVERIFY(failure().contains("é leaf.png\": the project refers to it, but it is not there"));
        drawLeaf(folder_->filePath("work/photos/é leaf.png"), 3);
        QVERIFY(failure().contains("é leaf.png\": it has changed"));

        SavedProject saved = readProject(path("work/a.swarmseg"));
        saved.relink(*linksOf(saved.project.subject).front(), path("elsewhere.png"));
        QCOMPARE(reopen(saved).contenders.front().classes->all(), labels);
    }

    void goesOnWithoutAMaskThatIsGone()
    {
        writeProject(path("work/a.swarmseg"), busyBench().saved());
        SavedProject saved = readProject(path("work/a.swarmseg"));
        std::filesystem::remove(path("work/mask.png"));
        saved.drop(LinkedFile(saved.project.photo()->truths.front()));
        QCOMPARE(reopen(saved).contenders.front().legend.areas.size(), 1U);
    }

    void isNeverWrittenOverItsOwnFiles()
    {
        std::filesystem::create_symlink(path("work/mask.png"), path("mask.swarmseg"));
        QVERIFY(failureOf([&] {
                    writeProject(path("mask.swarmseg"), busyBench().saved());
                }).contains("it is an input"));
    }

    void theNextPhotoInheritsOnlyHowToSearch()
    {
        Project project = busyBench().project;
        project.setRegions(false);
        project.useRecipe(Recipe::ofPalette({{"", backdrop}}, ColorSpace::Rgb), PhotoInput(*project.photo()));
        QCOMPARE(project.settings.cleanup.minimumArea, 5); // A palette keeps the clean-up.
        const Project next = project.movedOnTo(pasted(landscape(9, 9)));
        QVERIFY(next.settings ==
                (Settings{Clusters{"bat", 4, {ColorSpace::Lab, 0}, 7, 90, {{"loudness", 0.3}}}}));
        QVERIFY(next.lastFixedCentres() == nullptr && !next.classes.isEdited() && next.keptRuns.empty());
        QVERIFY(next.batch == BatchPlan());
        QVERIFY(project.movedOnTo(ProjectPhoto{LinkedFile{path("work/photos/b.png")}}).batch ==
                project.batch);
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
