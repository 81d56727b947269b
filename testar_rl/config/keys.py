"""The keys that a settings file may hold: ours, and those that only TESTAR acts on."""

from testar_rl.config.schema import Settings, key_of
from testar_rl.core.registry import did_you_mean

_TESTAR = """
    AbstractStateAttributes AccessBridgeEnabled ActionDuration ActionSelectionAlgorithm AgentId
    AlgorithmFormsFilling Alpha AlwaysCompile ApplicationName ApplicationVersion BrowserFullScreen ClickFilter
    ClickableClasses CopyFromTo CreateWidgetInfoJsonFile DataStore DataStoreDB DataStoreDirectory DataStoreMode
    DataStorePassword DataStoreServer DataStoreType DataStoreUser DecayRate DefaultReward DefaultValue Delete
    DeniedExtensions Discount DomainsAllowed DrawWidgetInfo DrawWidgetTree DrawWidgetUnderCursor Epsilon
    ExecuteActions ExplorationSampleInterval ExtendedOracles ExtendedSettingsFile FaultThreshold FlashFeedback
    FollowLinks ForceForeground ForceToSequenceLength FormFillingAction Gamma GenerateReplayableSequence
    GraphResuming GraphsActivated IgnoreDuplicatedVerdicts JacocoCoverage JacocoCoverageAccumulate
    JacocoCoverageClasses JacocoCoverageIpAddress JacocoCoveragePort KeyBoardListener LabRecruitsGraphics
    LlmActionFewshotFile LlmAuthorizationHeader LlmHistorySize LlmHostUrl LlmModel LlmOracleFewshotFile LlmPlatform
    LlmReasoning LlmStateless LlmTemperature LlmTestGoals LogLevel LogOracleCommands LogOracleEnabled LogOracleFiles
    LogOracleRegex Login MaxQValue MaxReward MaxTime Mode MyClassPath NonReactingUIThreshold OfflineGraphConversion
    OnlySaveFaultySequences OpenCoverPath OpenCoverTarget OpenCoverTargetArgs OutputDir
    OverrideWebDriverDisplayScale Password PathToReplaySequence PdbFilesPath Policy ProcessListenerEnabled
    ProcessLogs ProcessLogsEnabled ProcessesToKillDuringTest PrologActivated ProtocolClass ProtocolCompileDirectory
    ProtocolSpecificSetting_1 ProtocolSpecificSetting_2 ProtocolSpecificSetting_3 ProtocolSpecificSetting_4
    ProtocolSpecificSetting_5 QFunction RefreshSpyCanvas ReplayRetryTime ReportGeneratorPath ReportInHTML
    ReportInPlainText ReportingClass ResetDataStore RewardFunction SUTConnector SUTConnectorValue SUTProcesses
    SequenceLength Sequences ShowSettingsAfterTest ShowVisualSettingsDialogOnStartup SpyIncrement SpyTagAttributes
    StartupTime StateModelEnabled StateModelReinforcementLearningEnabled StateModelStoreWidgets
    StateScreenshotSimilarityThreshold StopGenerationOnFault SuspiciousProcessOutput SuspiciousTags SuspiciousTitles
    SwitchNewTabs TagName TagsForSuspiciousOracle TagsToFilter TempDir Temperature TestGenerator TimeToFreeze
    TimeToWaitAfterAction TypeableClasses TypingTextsForExecutedAction UnattendedTests
    UseRecordedActionDurationAndWaitTimeDuringReplay UseSystemActions Username VisualizeActions
    VisualizeSelectedAction WebConsoleErrorOracle WebConsoleErrorPattern WebConsoleWarningOracle
    WebConsoleWarningPattern WebDomainsAllowed WebIgnoredAttributes WebIgnoredTags WebPathsAllowed
    iv4XRAgentListener
"""
OLD_NAMES = {"SuspiciousTitles": "SuspiciousTags", "DomainsAllowed": "WebDomainsAllowed"}

FIELDS = {key_of(name): name for name, field in Settings.model_fields.items() if not field.exclude}
"""The keys that are honoured, each with its field."""
WITHOUT_EFFECT = tuple(key for key in _TESTAR.split() if key not in FIELDS and key not in OLD_NAMES)

_SPELLINGS = {key.lower(): OLD_NAMES.get(key, key) for key in (*FIELDS, *WITHOUT_EFFECT, *OLD_NAMES)}


def is_key(word: str) -> bool:
    return word.lower() in _SPELLINGS


def spelling(key: str) -> str:
    """Today's name for a key that was written in any letter case. An unknown key stays as it is."""
    return _SPELLINGS.get(key.lower(), key)


def suggestion(word: str) -> str:
    return did_you_mean(word, _SPELLINGS.values()) or " The keys are listed in docs/settings.md."
