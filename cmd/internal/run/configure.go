package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/coder/acp-go-sdk"
)

// configure makes the agent ask before it acts, and picks the model.
func (s *session) configure(ctx context.Context, opened acp.NewSessionResponse) error {
	if err := s.setMode(ctx, opened); err != nil {
		return err
	}
	if s.Model == "" {
		return nil
	}
	return refusalOf(s.setModel(ctx, opened.ConfigOptions), "the agent refuses the model %q", s.Model)
}

func (s *session) setModel(ctx context.Context, options []acp.SessionConfigOption) error {
	if choice := selectOf(options, acp.SessionConfigOptionCategoryModel); choice != nil {
		_, err := s.setOption(ctx, choice.Id, s.Model)
		return err
	}
	// This method is older than the options, and the library no longer has it.
	_, err := call[struct{}](ctx, s, "session/set_model", map[string]string{"sessionId": string(s.id), "modelId": s.Model})
	return err
}

// setMode puts the agent in the mode in which it asks before it acts, in whichever way it offers its modes.
func (s *session) setMode(ctx context.Context, opened acp.NewSessionResponse) error {
	const refusal = "the agent refuses the mode %s, in which it asks before it acts"
	if opened.Modes != nil {
		mode, change := s.agent.AskingMode(string(opened.Modes.CurrentModeId))
		if !change {
			return nil
		}
		request := acp.SetSessionModeRequest{SessionId: s.id, ModeId: acp.SessionModeId(mode)}
		_, err := call[acp.SetSessionModeResponse](ctx, s, acp.AgentMethodSessionSetMode, request)
		return refusalOf(err, refusal, mode)
	}
	choice := selectOf(opened.ConfigOptions, acp.SessionConfigOptionCategoryMode)
	if choice == nil {
		return nil
	}
	mode, change := s.agent.AskingMode(string(choice.CurrentValue))
	if !change {
		return nil
	}
	options, err := s.setOption(ctx, choice.Id, mode)
	if now := selectOf(options, acp.SessionConfigOptionCategoryMode); err == nil && now != nil && string(now.CurrentValue) != mode {
		return fmt.Errorf(refusal+": it stays in %s", mode, now.CurrentValue)
	}
	return refusalOf(err, refusal, mode)
}

// setOption returns all options as they then are.
func (s *session) setOption(ctx context.Context, id acp.SessionConfigId, value string) ([]acp.SessionConfigOption, error) {
	reply, err := call[acp.SetSessionConfigOptionResponse](ctx, s, acp.AgentMethodSessionSetConfigOption,
		acp.SetSessionConfigOptionValueId{SessionId: s.id, ConfigId: id, Value: acp.SessionConfigValueId(value)})
	return reply.ConfigOptions, err
}

// selectOf finds the option that has a category, or is named after it.
func selectOf(options []acp.SessionConfigOption, category acp.SessionConfigOptionCategory) *acp.SessionConfigOptionSelect {
	i := slices.IndexFunc(options, func(option acp.SessionConfigOption) bool {
		choice := option.Select
		return choice != nil && (string(choice.Id) == string(category) || choice.Category != nil && *choice.Category == category)
	})
	if i < 0 {
		return nil
	}
	return options[i].Select
}
